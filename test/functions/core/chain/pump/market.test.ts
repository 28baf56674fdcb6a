import { getAddressEncoder } from '@solana/kit';
import { expect, test } from 'vitest';
import { buyInstructions, quoteBuy } from '../../../../../functions/core/chain/pump/buy.ts';
import { readMarket } from '../../../../../functions/core/chain/pump/market.ts';
import { RENT_SYSVAR, rentExempt } from '../../../../../functions/core/chain/pump/rent.ts';
import {
  decodeMint,
  TOKEN_2022_PROGRAM,
  tokenAmount,
} from '../../../../../functions/core/chain/token.ts';
import {
  beforeLaunch,
  launched,
  newAddress,
  patch,
  SOL,
  TEXTS,
} from '../../../../support/pump-chain.ts';

const bytes = (address) => getAddressEncoder().encode(address);

test('addresses that a stranger merely funded are no market', async () => {
  const { chain, coin, market, trading } = await beforeLaunch();
  for (const address of [coin.mint, coin.curve, coin.pool, coin.poolWrappedSol, coin.poolFeeVault])
    chain.deposit(address, SOL);
  expect(market()).toEqual({ venue: 'none', waitingLamports: 0n });
  expect(decodeMint(chain.account(coin.mint))).toBeUndefined();
  expect(await quoteBuy(coin, await trading(), SOL)).toBe(0n);
});

test('a curve needs its owner and its discriminator', async () => {
  const { coin, trading } = await launched();
  const accounts = await trading();
  const curve = accounts.get(coin.curve);
  const venueWith = (change) =>
    readMarket(coin, accounts.set(coin.curve, { ...curve, ...change })).venue;
  expect(venueWith({})).toBe('curve');
  expect(venueWith({ owner: newAddress() })).toBe('none');
  expect(venueWith({ data: Buffer.concat([Buffer.of(0), curve.data.subarray(1)]) })).toBe('none');
  expect(venueWith({ data: curve.data.subarray(0, 49) })).toBe('curve');
});

test('a mint and a token account are never taken for each other', async () => {
  const { chain, coin } = await launched('pool');
  expect(decodeMint(chain.account(coin.mint))).toEqual({
    tokenProgram: TOKEN_2022_PROGRAM,
    decimals: 6,
    supply: 10n ** 15n,
  });
  expect(tokenAmount(chain.account(coin.poolTokens))).toBe(10n ** 15n);
  expect(decodeMint(chain.account(coin.poolTokens))).toBeUndefined();
  expect(tokenAmount(chain.account(coin.mint))).toBe(0n);
});

test.each([
  ['curve', 'not_sol_paired', 83, () => bytes(newAddress())],
  ['curve', 'fee_sharing', 49, (coin) => bytes(coin.sharingConfig)],
  ['curve', 'mayhem', 81, () => [1]],
  ['curve', 'cashback', 82, () => [1]],
  ['curve', 'holder_rewards', 124, () => [1]],
  ['pool', 'fee_sharing', 211, (coin) => bytes(coin.sharingConfig)],
  ['pool', 'mayhem', 243, () => [1]],
  ['pool', 'cashback', 244, () => [1]],
  ['pool', 'holder_rewards', 270, () => [1]],
])('a %s can be unfit: %s', async (venue, unfit, offset, valueOf) => {
  const { chain, coin, market } = await launched(venue);
  expect(market().unfit).toBeUndefined();
  patch(chain, coin[venue], offset, valueOf(coin));
  expect(market()).toMatchObject({ venue, unfit });
});

test('a coin paired with another token has no lamports waiting, and cannot be bought', async () => {
  const { chain, coin, wallet, market, trading } = await launched();
  await chain.pump.accrueFees(coin.mint, SOL);
  patch(chain, coin.curve, 83, bytes(newAddress()));
  expect(market().waitingLamports).toBe(0n);
  const order = { coin, wallet, accounts: await trading(), budgetLamports: SOL, leastTokens: 1n };
  await expect(buyInstructions(order)).rejects.toThrow('cannot be bought');
});

test('a buy with no least amount is refused', async () => {
  const { coin, wallet, trading } = await launched();
  const order = { coin, wallet, accounts: await trading(), budgetLamports: SOL, leastTokens: 0n };
  await expect(buyInstructions(order)).rejects.toThrow('above zero');
});

test('a symbol is measured in bytes', async () => {
  const { create } = await beforeLaunch();
  await expect(create({ ...TEXTS, symbol: '🌱🌱🌱🌱' })).rejects.toThrow('at most 13 bytes');
});

test('rent follows the sysvar', async () => {
  const { chain, read } = await beforeLaunch();
  const accounts = read([RENT_SYSVAR]);
  expect(rentExempt(accounts, 165)).toBe(chain.rentExempt(165));
  accounts.get(RENT_SYSVAR).data.writeBigUInt64LE(3_480n, 0);
  accounts.get(RENT_SYSVAR).data.writeDoubleLE(2, 8);
  expect(rentExempt(accounts, 165)).toBe(2_039_280n);
});
