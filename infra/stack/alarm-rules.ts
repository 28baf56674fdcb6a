import {
  LONG_STALL_HOURS,
  STUCK_MOVE_HOURS,
  WATCH_EVERY_HOURS,
  type Metric,
} from '../../functions/core/lambda/metrics.ts';

export interface Rule {
  description: string;
  /** The alarm stands while `times` of the last `periods` periods have the event. */
  periodMinutes: number;
  periods: number;
  times: number;
}

const AT_ONCE = { periodMinutes: 5, periods: 12, times: 1 };
/** One failed request among many minds is no news. Stalled minds retry at most two hours apart. */
const IF_IT_LASTS = { periodMinutes: 15, periods: 20, times: 2 };
/** Stands from one watch to the next, so that one trouble sends one mail. */
const WATCHED = { periodMinutes: 15, periods: (WATCH_EVERY_HOURS + 1) * 4, times: 1 };

/** Each is named for its metric, and has an entry of that name in the runbook. */
export const RULES = {
  OpenRouterDown: { ...IF_IT_LASTS, description: 'OpenRouter is failing, or refuses the key.' },
  CreditLow: {
    ...WATCHED,
    description: "OpenRouter's credit is less than the purses hold, or cannot be seen.",
  },
  FeePayerLow: { ...WATCHED, description: 'The fee payer is nearly empty.' },
  Halts: { ...AT_ONCE, description: "A mind's model is gone." },
  LongStalls: {
    ...WATCHED,
    description: `A mind has been unable to think for ${LONG_STALL_HOURS} hours.`,
  },
  WrongModelReplies: {
    ...AT_ONCE,
    description: 'A reply came from another model and was discarded.',
  },
  WebSearchReplies: {
    ...AT_ONCE,
    description: 'A COMMIT reply showed a web search and was discarded.',
  },
  BooksDisagree: {
    ...AT_ONCE,
    description: "A mind's books disagree with its wallet, and its moves have stopped.",
  },
  MovesStuck: { ...AT_ONCE, description: `A move has been open for ${STUCK_MOVE_HOURS} hours.` },
  MovesDelayed: { ...IF_IT_LASTS, description: 'A move cannot be prepared, and waits.' },
  PlatformMovesRefused: {
    ...AT_ONCE,
    description: 'A claim, a share or a wind-down could not be sent.',
  },
  CreatorChanged: {
    ...AT_ONCE,
    description: "A token's creator fees no longer go to its mind, and claims have stopped.",
  },
  PriceUnusable: {
    ...IF_IT_LASTS,
    description: "Pyth's price is stale or unsure, and a purse's share is waiting for it.",
  },
  ChainUnreadable: {
    ...IF_IT_LASTS,
    description: 'The Solana RPC is failing, lagging or not set.',
  },
  WatchFailed: { ...WATCHED, description: 'The credit or the fee payer could not be checked.' },
} satisfies Partial<Record<Metric, Rule>>;
