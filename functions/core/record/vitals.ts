import * as z from 'zod';
import { accountSchema, PURSE, type Account, type Purse } from '../purse/purse.ts';
import { runwayDays } from '../purse/runway.ts';
import type { Shelf } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { isoDate } from '../time.ts';

const accountVitalsSchema = accountSchema
  .pick({ balanceNanoUsd: true, neededNanoUsd: true, spentNanoUsd: true, awake: true, stall: true })
  .extend({ runwayDays: z.int().optional() });

/** The public part of a purse, which the site may not read itself. */
const vitalsSchema = z.object({
  /** Orders the copies of writers whose clocks differ. */
  serial: z.int(),
  at: z.int(),
  haltedAt: z.int().optional(),
  commit: accountVitalsSchema,
  research: accountVitalsSchema,
});
export type Vitals = z.infer<typeof vitalsSchema>;

const WRITERS = ['wake', 'research', 'commit', 'settle', 'keeper'] as const;
type Writer = (typeof WRITERS)[number];

/** By day: the newest is the present, and the others are its history. */
export const vitalsBy = (writer: Writer): Shelf<Vitals> => ({
  table: 'public',
  prefix: `${writer}#vitals`,
  schema: vitalsSchema,
});

export function vitalsOf(purse: Purse, at: number): Vitals {
  const shown = (account: Account): object => ({ ...account, runwayDays: runwayDays(account, at) });
  return vitalsSchema.parse({
    ...purse,
    serial: purse.vitalsSerial ?? 0,
    at,
    commit: shown(purse.commit),
    research: shown(purse.research),
  });
}

/** Writes the purse, and its public part with it. */
export function writePurseInPublic(
  transaction: Transaction,
  writer: Writer,
  purse: Purse,
  now: number,
): void {
  const counted = { ...purse, vitalsSerial: (purse.vitalsSerial ?? 0) + 1 };
  transaction.write(PURSE, counted);
  transaction.replace(vitalsBy(writer), isoDate(now), vitalsOf(counted, now));
}

/** Each writer's last few days, oldest first. */
export async function publishedVitals(store: Store, days: number): Promise<Vitals[]> {
  const each = await Promise.all(WRITERS.map((writer) => store.latest(vitalsBy(writer), days)));
  return each.flat().toSorted((a, b) => a.serial - b.serial);
}
