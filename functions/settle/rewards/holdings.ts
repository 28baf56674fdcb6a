import * as z from 'zod';
import type { Shelf } from '../../core/store/shelf.ts';

const OWNER_BYTES = 32;
const ROW_BYTES = OWNER_BYTES + 8;

/** Amounts by owner. An owner is its 32 bytes in hex, which is far cheaper to make than base58. */
export type Holdings = Map<string, bigint>;

const pageSchema = z.object({ rows: z.instanceof(Uint8Array) });

/** Rows of an owner and an amount, 40 bytes each, as a token account has them. */
export function pagesOn(prefix: string): Shelf<{ rows: Uint8Array }> {
  return { table: 'treasury', prefix, schema: pageSchema };
}

export function packRows(rows: readonly (readonly [string, bigint])[]): Uint8Array {
  const bytes = Buffer.alloc(rows.length * ROW_BYTES);
  for (const [index, [owner, amount]] of rows.entries()) {
    bytes.write(owner, index * ROW_BYTES, 'hex');
    bytes.writeBigUInt64LE(amount, index * ROW_BYTES + OWNER_BYTES);
  }
  return new Uint8Array(bytes);
}

export function unpackRows(rows: Uint8Array): [string, bigint][] {
  const bytes = Buffer.from(rows);
  return Array.from({ length: bytes.length / ROW_BYTES }, (_, index) => [
    bytes.toString('hex', index * ROW_BYTES, index * ROW_BYTES + OWNER_BYTES),
    bytes.readBigUInt64LE(index * ROW_BYTES + OWNER_BYTES),
  ]);
}
