import { createHash } from 'node:crypto';
import { actor, actors, now } from './clock.ts';
import { planOf } from './plan.ts';
import { randomFor } from './random.ts';

// A process lives one life, so that no cache of the product's carries over to the next.
export const options = JSON.parse(process.argv[2]);
export const plan = planOf(options);

/** What the services saw, which is all that the checker gets. */
export const evidence = {
  calmAt: plan.calmAt,
  minds: [],
  /** Each transaction that DynamoDB applied, in order. */
  writes: [],
  /** Each thing that each function read, wrote or sent to, once. */
  touches: new Map(),
  /** Each call that reached OpenRouter or the search service, with what it was billed. */
  bill: [],
  /** Each time that OpenRouter listed a model's endpoints. */
  probes: [],
  /** The first sending of each signed transaction. */
  sent: new Map(),
  /** Each list of a token's accounts that the RPC node gave. */
  holderLists: [],
  revocations: [],
  /** Errors that functions logged, and requests that no real service would take. */
  errors: [],
};
export const faults = {};

const trace = createHash('sha256');
let moments = 0;

/** Adds a line to the trace, and gives its place in the order of all that has happened. */
export function note(what, detail = '') {
  const { name, symbol = '-', id } = actor();
  trace.update(`${now()} ${id} ${what} ${detail}\n`);
  if (options.trace) console.error(new Date().toISOString(), symbol, `${name}#${id}`, what);
  return ++moments;
}
export const traceHash = () => trace.copy().digest('hex').slice(0, 16);
export const stamp = (what, detail) => ({ at: now(), moment: note(what, detail), by: actor() });

/** Twins share every stream but those of the functions that meet outside text. */
export function randomOf(name, ...rest) {
  const isOutside = ['research', 'read', 'browse', 'write'].includes(name);
  return randomFor(plan.seed, isOutside ? plan.twin : '', name, ...rest);
}

let started = 0;
const starts = new Map();

export function runAs(who, act) {
  const key = `${who.name} ${who.symbol} ${now()}`;
  starts.set(key, (starts.get(key) ?? 0) + 1);
  const random = randomOf(who.name, key, starts.get(key));
  return actors.run({ ...who, id: ++started, startedAt: now(), faults: [], random }, act);
}

/** Whether a fault happens here. None does once the storm is over. */
export function strikes(fault, random = actor().random) {
  if (now() >= plan.calmAt || actor().isSpared || !random.chance(plan.odds[fault])) return false;
  faults[fault] = (faults[fault] ?? 0) + 1;
  actor().faults.push(fault);
  note(`FAULT ${fault}`);
  return true;
}

/** Faults that last: until when each goes on. */
const spells = new Map();

export function beginSpell(name, durationMs) {
  spells.set(name, Math.max(spells.get(name) ?? 0, Math.min(now() + durationMs, plan.calmAt)));
}

export function isUnder(name) {
  const holds = now() < (spells.get(name) ?? 0);
  if (holds) actor().faults.push(name);
  return holds;
}

export function touch(what) {
  const { name, symbol } = actor();
  const key = `${name} ${symbol} ${Object.values(what).join(' ')}`;
  if (!evidence.touches.has(key)) evidence.touches.set(key, { by: actor(), ...what });
}
