import { logger } from '../../../functions/core/lambda/telemetry.ts';
import { SPECS } from '../../../infra/stack/specs.ts';
import { actor, actors, after, cancel, MINUTE, now } from './clock.ts';
import { evidence, note, plan, runAs, stamp } from './run.ts';

const handlers = {};
for (const name of ['wake', 'commit', 'research', 'settle', 'read', 'browse', 'write'])
  handlers[name] = (await import(`../../../functions/${SPECS[name].entry}`)).handler;

export const timeoutOf = (name) => SPECS[name].minutes * MINUTE;

for (const level of ['info', 'warn', 'error']) {
  logger[level] = (message, details) => {
    const stamped = stamp(`logged ${message} ${details?.error?.message ?? details?.reason ?? ''}`);
    if (details?.error || message === 'BooksDisagree')
      evidence.errors.push({ ...stamped, error: details.error ?? new RangeError(message) });
  };
}

/** Runs a handler. It gives `{ result }` or `{ error }`, and an error too if it dies or runs late. */
export function invoke(name, mind, event, job = name) {
  const caller = actor();
  const deadline = now() + timeoutOf(name);
  // What these two are asked to do depends on RESEARCH, and so would their luck.
  const isSpared = job === 'keeper' || (plan.twin && ['wake', 'upkeep'].includes(job));
  const who = { name, job, symbol: mind?.symbol, isSpared };
  return new Promise((resolve) =>
    runAs(who, () => {
      const invocation = actor();
      const timer = actors.run(caller, after, deadline - now(), () => {
        invocation.isDead ||= !invocation.isFrozen;
        resolve({ error: new Error('The function timed out.') });
      });
      note(`invoked for ${job}`);
      const context = { functionName: name, getRemainingTimeInMillis: () => deadline - now() };
      void handlers[name](event, context)
        .then(
          (result) => ({ result }),
          (error) => ({ error }),
        )
        .then((outcome) => {
          if (!outcome.error) cancel(timer);
          resolve(outcome);
        });
    }),
  );
}
