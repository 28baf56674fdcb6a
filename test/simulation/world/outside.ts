import { actor, MINUTE, SECOND, wait } from './clock.ts';
import { note, plan, strikes } from './run.ts';

/** The keeper's chance to act between a function's decision and its effect. */
export const worstMoment = { arrives: async () => undefined };

function crash() {
  actor().isDead = true;
  return new Promise(() => undefined);
}

/** A frozen function is not killed at its deadline, as when Lambda thaws it for the next event. */
function freeze() {
  actor().isFrozen = true;
  return wait(actor().random.spread(MINUTE, 90 * MINUTE));
}

/** Between twins a call takes no time, so that RESEARCH wins or loses no race against COMMIT. */
export const latency = (leastMs, mostMs) =>
  plan.twin ? undefined : wait(actor().random.spread(leastMs, mostMs));

/** Every call to a service passes here, and may be the last thing that its function does. */
export async function outside(what, perform, { isDecisive = false, isRead = false } = {}) {
  // Most reads let nobody else run first, which halves the events of a life.
  if (!isRead || actor().random.chance(0.15)) await latency(2, 40);
  if (strikes('slow call')) await latency(100, 8 * SECOND);
  if (strikes('crash before a call')) return crash();
  if (strikes('function outlives its lease')) await freeze();
  if (isDecisive) await worstMoment.arrives();
  // Its other calls may have been under way when it crashed.
  if (actor().isDead) return crash();
  note(what);
  const result = await perform();
  if (strikes('crash after a call') || actor().isDead) return crash();
  if (strikes('function outlives its lease')) await freeze();
  return result;
}
