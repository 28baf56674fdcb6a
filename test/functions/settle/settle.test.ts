import { expect, test } from 'vitest';
import { sum } from '../../../functions/core/money.ts';
import { deriveFeePayer, deriveMint, deriveWallet } from '../../../functions/settle/keys.ts';
import { shareOut } from '../../../functions/settle/rewards/shares.ts';
import { seeded } from '../../support/random.ts';

test('a seed gives the same keys for ever', async () => {
  const keys = await Promise.all([
    deriveWallet('seed', 'mint'),
    deriveMint('seed', 'launch'),
    deriveFeePayer('seed'),
  ]);
  expect(keys.map(({ address }) => address)).toEqual([
    'E8TfgG9hvxh1Jy9WUFFzPiKtPHbWJ5gSsNJ5NLRNdp4V',
    '86ZGyEJRm3NwAVhX6K2fNTcvFWKJ1EGfKKfAHfbbqH7q',
    '2L4P9dqoZt1wceywBHREsn9aPNuNiPmvLqLYgmGt43gb',
  ]);
});

test('shares add up exactly, and none is a lamport or more from pro rata', () => {
  const random = seeded(4);
  for (let round = 0; round < 300; round++) {
    const weights = new Map(
      Array.from({ length: 1 + random(60) }, (_, owner) => [
        String(owner),
        BigInt(1 + random(10 ** random(16))),
      ]),
    );
    const [total, whole] = [BigInt(random(1e12)), sum([...weights.values()])];
    const shares = shareOut(total, weights);

    expect(sum([...shares.values()])).toBe(total);
    const errors = [...shares].map(([owner, share]) => share * whole - total * weights.get(owner));
    expect(errors.filter((error) => error >= whole || error <= 0n - whole)).toEqual([]);
  }
});
