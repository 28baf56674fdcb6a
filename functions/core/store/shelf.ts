import type * as z from 'zod';

/** One table for each trust zone, so that a grant is an ARN. */
export const TABLES = [
  'registry',
  'purse',
  'treasury',
  'trusted',
  'untrusted',
  'public',
  'quota',
] as const;
export type Table = (typeof TABLES)[number];

/** Where items of one kind live: under the partition key `<prefix>#<mint>`. */
export interface Shelf<Item> {
  table: Table;
  prefix: string;
  schema: z.ZodType<Item>;
  /** One partition, `<prefix>#`, for all minds. */
  shared?: true;
}

/** A shelf with one item for each mind, which is replaced whole under a version number. */
export interface Doc<Item> extends Shelf<Item> {
  single: true;
}
