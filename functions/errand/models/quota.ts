import * as z from 'zod';
import type { OpenRouter } from '../../core/openrouter/client.ts';
import type { Doc } from '../../core/store/shelf.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, utcDay } from '../../core/time.ts';

const REQUESTS_A_MINUTE = 20;
/** What an account that has never bought credit gets. */
const LEAST_REQUESTS_A_DAY = 50;
/** From this hour of the UTC day, what is left goes to whoever asks, and is not lost at the reset. */
const OPEN_TO_ALL_MS = 20 * HOUR_MS;
const MOST_MINDS_COUNTED = 2_000;
const ASK_AGAIN_MS = HOUR_MS;
const FIRST_REST_MS = 5 * MINUTE_MS;

const usageSchema = z.record(z.string(), z.int());

const quotaSchema = z.object({
  day: z.int(),
  limit: z.int(),
  /** When OpenRouter was last asked for the limit. */
  askedAt: z.int(),
  used: z.int(),
  /** Requests by mind, with a zero for each that is waiting. */
  today: usageSchema,
  yesterday: usageSchema,
  lastMinute: z.array(z.int()),
  /** OpenRouter has said that the quota is spent. */
  blockedUntil: z.int(),
  rests: z.record(z.string(), z.object({ until: z.int(), failures: z.int() })),
});
export type Quota = z.infer<typeof quotaSchema>;

/** The free quota belongs to the whole OpenRouter account, so all minds share this one item. */
export const QUOTA: Doc<Quota> = {
  table: 'quota',
  prefix: 'quota',
  schema: quotaSchema,
  single: true,
  shared: true,
};

export const nextReset = (now: number): number => (utcDay(now) + 1) * DAY_MS;

/** A new day's quota, from what OpenRouter says of it. */
export function newDay(
  before: Quota | undefined,
  said: { limit: number; used: number } | undefined,
  now: number,
): Quota {
  const day = utcDay(now);
  return {
    day,
    limit: said?.limit ?? before?.limit ?? LEAST_REQUESTS_A_DAY,
    askedAt: now,
    used: said?.used ?? 0,
    today: {},
    yesterday: before?.day === day - 1 ? before.today : {},
    lastMinute: [],
    blockedUntil: 0,
    rests: Object.fromEntries(
      Object.entries(before?.rests ?? {}).filter(([, { until }]) => until > now - DAY_MS),
    ),
  };
}

/** The stored quota, brought up to date by OpenRouter's word once an hour. */
export async function refreshed(
  stored: Quota | undefined,
  ask: OpenRouter['freeRequests'],
  now: number,
): Promise<Quota> {
  if (stored?.day !== utcDay(now)) return newDay(stored, await ask(), now);
  if (now - stored.askedAt < ASK_AGAIN_MS) return stored;
  const { limit, used } = (await ask()) ?? stored;
  return {
    ...stored,
    askedAt: now,
    limit,
    used: Math.max(used, stored.used),
    blockedUntil: limit > stored.limit ? 0 : stored.blockedUntil,
  };
}

/**
 * Counts one request, or says when to ask again. A mind's share is an equal part among those that
 * asked today or yesterday, and one more for a newcomer. It is checked only before an errand's first
 * request, since half an errand is of no use, and what is overdrawn counts against the next day.
 */
export function takeRequest(
  quota: Quota,
  mint: string,
  hasBegun: boolean,
  now: number,
): { quota: Quota; waitsUntil?: number; waitsFor?: 'quota' | 'share' } {
  const mind = mint.slice(0, 10);
  const mine = quota.today[mind] ?? 0;
  // Every mind shares this item, so one that only waits writes it once a day and not at each try.
  const isNew = !(mind in quota.today) && Object.keys(quota.today).length < MOST_MINDS_COUNTED;
  const wait = (
    until: number,
    waitsFor: 'quota' | 'share' = 'quota',
  ): ReturnType<typeof takeRequest> => ({
    quota: isNew ? { ...quota, today: { ...quota.today, [mind]: mine } } : quota,
    // The keeper may buy a larger quota meanwhile.
    waitsUntil: Math.min(until, now + ASK_AGAIN_MS),
    waitsFor,
  });
  if (quota.used >= quota.limit) return wait(nextReset(now));
  if (quota.blockedUntil > now) return wait(quota.blockedUntil);

  const minds = new Set([mind, ...Object.keys(quota.today), ...Object.keys(quota.yesterday)]).size;
  const share = Math.max(1, quota.limit / (minds + 1));
  const openToAllAt = quota.day * DAY_MS + OPEN_TO_ALL_MS;
  const isOverShare = mine >= share || mine + (quota.yesterday[mind] ?? 0) >= 2 * share;
  if (isOverShare && !hasBegun && now < openToAllAt) return wait(openToAllAt, 'share');

  const lastMinute = quota.lastMinute.filter((at) => at > now - MINUTE_MS);
  if (lastMinute.length >= REQUESTS_A_MINUTE) return wait(Math.min(...lastMinute) + MINUTE_MS);
  return {
    quota: {
      ...quota,
      used: quota.used + 1,
      today: { ...quota.today, [mind]: mine + 1 },
      lastMinute: [...lastMinute, now],
    },
  };
}

/** Rests a model for every mind: longer each time that it fails, or a day at once if it is not to be had. */
export function withRest(quota: Quota, modelId: string, isLasting: boolean, now: number): Quota {
  const failures = (quota.rests[modelId]?.failures ?? 0) + 1;
  const until =
    now + (isLasting ? DAY_MS : Math.min(FIRST_REST_MS * 2 ** (failures - 1), 6 * HOUR_MS));
  return { ...quota, rests: { ...quota.rests, [modelId]: { until, failures } } };
}

export function withoutRest(quota: Quota, modelId: string): Quota {
  return {
    ...quota,
    rests: Object.fromEntries(Object.entries(quota.rests).filter(([id]) => id !== modelId)),
  };
}
