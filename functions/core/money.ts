import * as z from 'zod';
import { formatDecimal } from '../../catalog/decimal.ts';

/** DynamoDB hands back a number when it is safe, and a bigint when it is not. */
export const integerSchema = z.union([z.bigint(), z.int().transform(BigInt)]);
export const unsignedSchema = integerSchema.pipe(z.bigint().nonnegative());

export const lamportsSchema = unsignedSchema.brand<'Lamports'>();
export const nanoUsdSchema = unsignedSchema.brand<'NanoUsd'>();
export const tokenUnitsSchema = unsignedSchema.brand<'TokenUnits'>();
export type TokenUnits = z.infer<typeof tokenUnitsSchema>;
export type Lamports = z.infer<typeof lamportsSchema>;
export type NanoUsd = z.infer<typeof nanoUsdSchema>;

export const LAMPORTS_PER_SOL = 1_000_000_000n;
export const WHOLE_BPS = 10_000;

/** All arithmetic comes back through these, so no balance can go below zero. */
export const lamports = (amount: bigint): Lamports => lamportsSchema.parse(amount);
export const tokenUnits = (amount: bigint): TokenUnits => tokenUnitsSchema.parse(amount);
export const nanoUsd = (amount: bigint): NanoUsd => nanoUsdSchema.parse(amount);

export const formatSol = (amount: bigint): string => formatDecimal(amount, 9);
export const formatUsd = (amount: bigint): string => formatDecimal(amount, 9, 2);
export const formatPercent = (bps: number): string => `${formatDecimal(BigInt(bps), 2)}%`;

export const shareOf = (amount: bigint, bps: number): bigint =>
  (amount * BigInt(bps)) / BigInt(WHOLE_BPS);
export const sum = (amounts: readonly bigint[]): bigint => amounts.reduce((a, b) => a + b, 0n);
export const least = (...amounts: bigint[]): bigint => amounts.reduce((a, b) => (b < a ? b : a));
export const most = (...amounts: bigint[]): bigint => amounts.reduce((a, b) => (b > a ? b : a));
