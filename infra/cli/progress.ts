import { SECOND_MS } from '../../functions/core/time.ts';
import { oneLine } from './terminal.ts';

const QUIET_MS = { terminal: SECOND_MS, log: 10 * SECOND_MS };

export interface Progress extends Disposable {
  show(text: string): void;
}

type Stream = Pick<NodeJS.WriteStream, 'isTTY' | 'write'>;

/**
 * Says on standard error how far a long command has come: on one line of a terminal, or now and
 * then in a log. A command that ends soon shows nothing.
 */
export function startProgress(first: string, stream: Stream = process.stderr): Progress {
  const clearLine = stream.isTTY ? '\r\u001B[K' : '';
  let latest = first;
  let hasDrawn = false;
  const timer = setInterval(
    () => {
      hasDrawn = true;
      // The cursor goes back, so that a warning is written over the line and not after it.
      stream.write(`${clearLine}${oneLine(latest)}${stream.isTTY ? '\r' : '\n'}`);
    },
    stream.isTTY ? QUIET_MS.terminal : QUIET_MS.log,
  ).unref();
  return {
    show: (text) => void (latest = text),
    [Symbol.dispose]() {
      clearInterval(timer);
      if (hasDrawn) stream.write(clearLine);
    },
  };
}
