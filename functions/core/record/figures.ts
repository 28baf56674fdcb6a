import type * as z from 'zod';
import { treasurySchema, type Treasury } from '../books/treasury.ts';
import type { Doc } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

/** The treasury's settled figures. They say nothing of a move that has not ended. */
const figuresSchema = treasurySchema.pick({
  treasuryLamports: true,
  incomeLamports: true,
  tokens: true,
  tokenDecimals: true,
  price: true,
  market: true,
  slot: true,
});
export type Figures = z.infer<typeof figuresSchema>;

const figuresBy = (writer: string): Doc<Figures> => ({
  table: 'public',
  prefix: `${writer}#figures`,
  schema: figuresSchema,
  single: true,
});
const FIGURES = { wake: figuresBy('wake'), settle: figuresBy('settle') };

export async function publishFigures(
  transaction: Transaction,
  writer: keyof typeof FIGURES,
  books: Treasury,
): Promise<void> {
  await transaction.find(FIGURES[writer]);
  transaction.write(FIGURES[writer], figuresSchema.parse(books));
}

export async function latestFigures(store: Store): Promise<Figures | undefined> {
  const [byWake, bySettle] = await Promise.all([
    store.find(FIGURES.wake),
    store.find(FIGURES.settle),
  ]);
  return byWake && (!bySettle || byWake.slot >= bySettle.slot) ? byWake : bySettle;
}
