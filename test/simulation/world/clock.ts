import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as untilIdle } from 'node:timers/promises';

export const [SECOND, MINUTE, HOUR, DAY] = [1_000, 60_000, 3_600_000, 86_400_000];
export const START = Date.parse('2027-01-04T19:00:00Z');

/** Who is running: an invocation, the keeper, or the world itself. */
export const actors = new AsyncLocalStorage();
export const actor = () => actors.getStore();

let time = START;
let scheduled = 0;
const heap = [];
const isBefore = (a, b) => (a.at - b.at || a.order - b.order) < 0;

export const now = () => time;

/** Runs `act` later as the present actor, unless that actor has died by then. */
export function after(delayMs, act, order = ++scheduled) {
  const event = { at: time + Math.max(0, Math.ceil(delayMs)), order, act, by: actor() };
  let index = heap.length;
  for (; index > 0 && isBefore(event, heap[(index - 1) >> 1]); index = (index - 1) >> 1)
    heap[index] = heap[(index - 1) >> 1];
  heap[index] = event;
  return event;
}

export const cancel = (event) => void (event.act = undefined);
export const wait = (delayMs) => new Promise((resolve) => after(delayMs, resolve));

/** Real work on another thread takes no time here: the clock stands until it is done. */
export function inOrder(work) {
  const settled = Promise.allSettled([work]);
  return new Promise((resolve) => {
    after(0, () => resolve(work), ++scheduled - 2 ** 40).awaits = settled;
  });
}

function takeNext() {
  const [next, last] = [heap[0], heap.pop()];
  if (heap.length === 0) return next;
  let index = 0;
  for (let child = 1; child < heap.length; child = 2 * index + 1) {
    if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
    if (!isBefore(heap[child], last)) break;
    heap[index] = heap[child];
    index = child;
  }
  heap[index] = last;
  return next;
}

/** One event at a time, each with all the promises that it settles, until none is left. */
export async function runClock() {
  await untilIdle();
  while (heap.length > 0) {
    const { at, act, by, awaits } = takeNext();
    if (!act || by.isDead) continue;
    if (awaits) await awaits;
    time = at;
    actors.run(by, act);
    await untilIdle();
  }
}
