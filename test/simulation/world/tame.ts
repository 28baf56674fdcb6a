import nodeCrypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { Socket } from 'node:net';
import timers from 'node:timers';
import { actor, after, cancel, inOrder, now, START, wait } from './clock.ts';

/** Puts every source of time and chance in this process under the virtual clock and the seed. */
export function tame() {
  globalThis.Date = class extends Date {
    constructor(...given) {
      super(...(given.length > 0 ? given : [now()]));
    }
    static now = now;
  };
  performance.now = () => now() - START;

  globalThis.setTimeout = timers.setTimeout = (act, delayMs = 0, ...values) =>
    Object.assign(
      after(delayMs, () => act(...values)),
      { ref() {}, unref() {} },
    );
  globalThis.clearTimeout = timers.clearTimeout = (event) => event && cancel(event);
  timers.promises.setTimeout = wait;
  AbortSignal.timeout = (delayMs) => {
    const controller = new AbortController();
    after(delayMs, () => controller.abort(new DOMException('Timed out.', 'TimeoutError')));
    return controller.signal;
  };

  Math.random = () => actor()?.random.fraction() ?? 0;
  nodeCrypto.randomInt = (least, bound) => least + actor().random.below(bound - least);
  nodeCrypto.randomUUID = crypto.randomUUID = () =>
    actor()
      .random.bytes(16)
      .toString('hex')
      .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  for (const name of ['digest', 'sign', 'verify', 'importKey', 'exportKey', 'generateKey']) {
    const real = crypto.subtle[name].bind(crypto.subtle);
    crypto.subtle[name] = (...values) => inOrder(real(...values));
  }
  syncBuiltinESMExports();

  Socket.prototype.connect = () => {
    throw new Error('A simulation opens no socket. Give this call a service in world/.');
  };
}
