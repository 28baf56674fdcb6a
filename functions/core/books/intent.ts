import * as z from 'zod';
import { addressSchema } from '../chain/address.ts';
import { payeeSchema } from '../mind/terms.ts';
import { lamportsSchema, tokenUnitsSchema, unsignedSchema } from '../money.ts';

export const reservesSchema = z.object({ tokens: unsignedSchema, lamports: unsignedSchema });
export type Reserves = z.infer<typeof reservesSchema>;

const moveSchemas = [
  z.object({ action: z.literal('pay'), amount: lamportsSchema, payee: payeeSchema }),
  /** `reserves` are the market's when the move was decided. Slippage is measured from them. */
  z.object({
    action: z.literal('buy_back'),
    amount: lamportsSchema,
    burn: z.boolean(),
    reserves: reservesSchema,
  }),
  z.object({ action: z.literal('burn'), amount: tokenUnitsSchema }),
  z.object({ action: z.literal('reward_holders'), amount: lamportsSchema }),
  z.object({ action: z.literal('fund_thinking'), amount: lamportsSchema }),
] as const;
/** What a mind can decide. */
export type Move = z.infer<(typeof moveSchemas)[number]>;

const anyMoveSchema = z.discriminatedUnion('action', [
  ...moveSchemas,
  z.object({ action: z.literal('claim'), amount: lamportsSchema }),
  z.object({ action: z.literal('purse_share'), amount: lamportsSchema }),
]);
export type AnyMove = z.infer<typeof anyMoveSchema>;

/** One signed transaction, stored before it is sent. From then on, only finality or proven expiry ends it. */
const attemptSchema = z.object({
  wireBase64: z.string(),
  signature: z.string(),
  lastValidBlockHeight: unsignedSchema,
  /** The most that it can take from the wallet, fee and rent included. */
  mostLamports: lamportsSchema,
  /** What it sends and burns if it succeeds. */
  sentLamports: lamportsSchema,
  recipients: z.int(),
  burnedTokens: tokenUnitsSchema,
  /** What these gain is rent. */
  rentAccounts: z.array(addressSchema),
});
export type Attempt = z.infer<typeof attemptSchema>;

/** A move that was approved and that has yet to be final on the chain. */
export const intentSchema = z.object({
  id: z.string(),
  /** The COMMIT tick that decided it. The platform's own moves have none. */
  tick: z.string().optional(),
  approvedAt: z.int(),
  move: anyMoveSchema,
  /** For the memo: the SHA-256 of its DECISION in hex, or the platform's reason. */
  reason: z.string(),
  /** The transaction that it has come to, from 1. */
  batch: z.int(),
  /** How many transactions a reward takes, once its payout is planned. */
  batches: z.int().optional(),
  /** Attempts at this batch that expired or failed. */
  setbacks: z.int(),
  waitsUntil: z.int().optional(),
  attempt: attemptSchema.optional(),
  /** What its batches have done so far. */
  done: z.object({
    lamports: lamportsSchema,
    tokens: tokenUnitsSchema,
    recipients: z.int(),
    costs: lamportsSchema,
  }),
});
export type Intent = z.infer<typeof intentSchema>;

export function newIntent(
  intent: Pick<Intent, 'id' | 'tick' | 'approvedAt' | 'move' | 'reason'>,
): Intent {
  return intentSchema.parse({
    ...intent,
    batch: 1,
    setbacks: 0,
    done: { lamports: 0n, tokens: 0n, recipients: 0, costs: 0n },
  });
}

/** Money has moved for it, so it is seen through and not judged again. */
export const hasBegun = (intent: Intent): boolean => intent.batch > 1;

export const isMindsOwn = (intent: Intent): intent is Intent & { tick: string; move: Move } =>
  intent.tick !== undefined;

/** Whether settle can do anything with it now. A pause refuses a move that has not begun, and holds one that has. */
export function isReady(
  intent: Intent | undefined,
  maySign: boolean,
  now: number,
): intent is Intent {
  if (!intent) return false;
  if (intent.attempt) return true;
  return maySign ? (intent.waitsUntil ?? 0) <= now : !hasBegun(intent);
}
