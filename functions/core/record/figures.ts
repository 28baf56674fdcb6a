import * as z from 'zod';
import { treasurySchema, type Treasury } from '../books/treasury.ts';
import { lamportsSchema } from '../money.ts';
import type { Doc, Shelf } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { isoDate } from '../time.ts';

/** The treasury's settled figures. They say nothing of a move that has not ended. */
const figuresSchema = treasurySchema
  .pick({
    treasuryLamports: true,
    incomeLamports: true,
    tokens: true,
    tokenDecimals: true,
    price: true,
    market: true,
    slot: true,
  })
  .extend({ shortfallLamports: lamportsSchema.optional(), at: z.int().optional() });
export type Figures = z.infer<typeof figuresSchema>;

export const figuresBy = (writer: string): Doc<Figures> => ({
  table: 'public',
  prefix: `${writer}#figures`,
  schema: figuresSchema,
  single: true,
});
const FIGURES = { wake: figuresBy('wake'), settle: figuresBy('settle') };

/** As they last stood on each day that they changed. */
const daySchema = figuresSchema
  .pick({ treasuryLamports: true, incomeLamports: true, slot: true })
  .extend({ at: z.int() });
export type DayFigures = z.infer<typeof daySchema>;

export const daysBy = (writer: string): Shelf<DayFigures> => ({
  table: 'public',
  prefix: `${writer}#day`,
  schema: daySchema,
});

/** Books can change with no newer view of the chain, as when they are reconciled. */
const oldestFirst = (a: Pick<Figures, 'slot' | 'at'>, b: Pick<Figures, 'slot' | 'at'>): number =>
  Number(a.slot - b.slot) || (a.at ?? 0) - (b.at ?? 0);

export async function publishFigures(
  transaction: Transaction,
  writer: keyof typeof FIGURES,
  books: Treasury,
  at: number,
): Promise<void> {
  await transaction.find(FIGURES[writer]);
  transaction.write(FIGURES[writer], figuresSchema.parse({ ...books, at }));
  transaction.replace(daysBy(writer), isoDate(at), { ...books, at });
}

/** Each writer's last few days, oldest first. */
export async function publishedDays(store: Store, days: number): Promise<DayFigures[]> {
  const each = await Promise.all(
    Object.keys(FIGURES).map((writer) => store.latest(daysBy(writer), days)),
  );
  return each.flat().toSorted(oldestFirst);
}

export async function latestFigures(store: Store): Promise<Figures | undefined> {
  const [byWake, bySettle] = await Promise.all([
    store.find(FIGURES.wake),
    store.find(FIGURES.settle),
  ]);
  return byWake && (!bySettle || oldestFirst(byWake, bySettle) >= 0) ? byWake : bySettle;
}
