import { join } from 'node:path';
import { openSandbox, type Stop } from '../../core/sandbox/sandbox.ts';
import { whyNotSaved } from './changes.ts';
import type { Files } from './files.ts';
import {
  DEFAULT_TIMEOUT_MS,
  MOST_COMMAND_LENGTH,
  MOST_TEXT_LENGTH,
  MOST_WORKSPACE_FILES,
  SHELL_MEMORY_MB,
} from './limits.ts';
import { isCredentialPath } from './paths.ts';
import type { Done, Job, Mode, Question } from './protocol.ts';

export interface Shell {
  /** What the model is to see. Throws only when `Files` fails. */
  run(command: string, timeoutMs?: number): Promise<string>;
  close(): Promise<void>;
}

export interface ShellOptions {
  files: Files;
  mode: Mode;
  childFolder: string;
}

export function openShell({ files, mode, childFolder }: ShellOptions): Shell {
  const sandbox = openSandbox<Job, Done>(join(childFolder, 'shell.mjs'), SHELL_MEMORY_MB);
  let emptyFolders: string[] = [];
  let lastTurn: Promise<unknown> = Promise.resolve();

  async function runNow(command: string, timeoutMs: number): Promise<string> {
    if (command.length > MOST_COMMAND_LENGTH)
      return `Refused: a command may have ${MOST_COMMAND_LENGTH} characters at most.`;
    const listing = (await files.list()).filter(({ path }) => !isCredentialPath(path));
    const outcome = await sandbox.run(
      { command, mode, listing, emptyFolders },
      timeoutMs,
      (question) => answer(files, question as Question),
    );
    if ('stopped' in outcome) return explain(outcome.stopped, timeoutMs);
    const { output, changes } = outcome.result;
    const reason = whyNotSaved(changes, mode, listing);
    if (reason) return `Refused: ${reason} Nothing was changed.`;
    // Writes go first, so that a move which fails halfway loses nothing.
    for (const { path, text } of changes) if (text !== undefined) await files.write(path, text);
    for (const { path, text } of changes) if (text === undefined) await files.remove(path);
    emptyFolders = outcome.result.emptyFolders.slice(0, MOST_WORKSPACE_FILES);
    return output;
  }

  return {
    run(command, timeoutMs = DEFAULT_TIMEOUT_MS) {
      // A command must see what the one before it saved.
      const turn = lastTurn.then(() => runNow(command, timeoutMs));
      lastTurn = turn.catch(() => {});
      return turn;
    },
    async close() {
      await lastTurn;
      await sandbox.close();
    },
  };
}

async function answer(files: Files, question: Question): Promise<unknown> {
  if (question.for === 'versions')
    return (await files.versions()).filter(({ path }) => !isCredentialPath(path));
  const text = await (question.for === 'file'
    ? files.read(question.path)
    : files.readVersion(question.id));
  return text.length > MOST_TEXT_LENGTH ? null : text;
}

function explain(stop: Stop, timeoutMs: number): string {
  const reason = {
    time: `ran for more than ${timeoutMs / 1_000} s`,
    memory: `used more than ${SHELL_MEMORY_MB} MB of memory`,
    crash: 'crashed the shell',
  }[stop];
  return `Stopped: the command ${reason}. Nothing was changed. Try a simpler one, or fewer files.`;
}
