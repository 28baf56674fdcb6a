import { expect, test } from 'vitest';
import { reservesSchema } from '../../functions/core/books/intent.ts';
import { readMarket } from '../../functions/core/chain/pump/market.ts';
import { quoteBuy } from '../../functions/core/chain/pump/quote.ts';
import { decodeSolPrice, PYTH_RECEIVER } from '../../functions/core/chain/pyth.ts';
import { decodeMint, tokenAmount } from '../../functions/core/chain/token.ts';
import { priceFeedData } from '../../infra/local/chain/price-feed.ts';
import { launched, SOL } from '../support/pump-chain.ts';
import { seeded } from '../support/random.ts';
import { scaled } from '../support/scale.ts';

const CASES = scaled(20_000);
/** DynamoDB keeps no more digits. */
const STORABLE = 10n ** 38n;
const CLEAR_REFUSAL = /^(pump\.fun's|The rent sysvar|The mint is not)/;

/** The same bytes cut short, grown, or with a run of them changed. */
function mutated(data, random) {
  if (random(6) === 0) return data.subarray(0, random(data.length + 1));
  const bytes = Buffer.concat([data, Buffer.alloc(random(8) === 0 ? random(400) : 0)]);
  const [start, fill] = [random(bytes.length), [0, 0xff, 0x7f, 0x80][random(6)]];
  for (let at = start, end = start + 1 + random(24); at < Math.min(end, bytes.length); at++)
    bytes[at] = fill ?? random(256);
  return bytes;
}

test.for(['curve', 'pool'])(
  `${CASES} damaged accounts of a %s give amounts that can be stored, or a clear refusal`,
  async (venue) => {
    const { coin, trading, chain } = await launched(venue);
    await chain.pump.accrueFees(coin.mint, SOL);
    chain.deposit(coin.curveFeeVault, SOL);
    const [whole, random] = [await trading(), seeded(11)];
    const addresses = [...whole.keys()];
    const refusals = [];

    for (let count = 0; count < CASES; count++) {
      const address = addresses[random(addresses.length)];
      const account = { ...whole.get(address), data: mutated(whole.get(address).data, random) };
      const accounts = new Map(whole).set(address, account);
      const amounts = [tokenAmount(account), decodeMint(account)?.supply ?? 0n];
      try {
        const { waitingLamports, reserves } = readMarket(coin, accounts);
        amounts.push(
          waitingLamports,
          ...Object.values(reserves ? reservesSchema.parse(reserves) : {}),
        );
        // A quote derives addresses, which is slow.
        if (count % 4 === 0) amounts.push(await quoteBuy(coin, accounts, SOL));
      } catch (error) {
        refusals.push(error.message);
      }
      expect(
        amounts.filter((amount) => amount < 0n || amount >= STORABLE),
        `case ${count}`,
      ).toEqual([]);
    }
    expect(refusals.filter((message) => !CLEAR_REFUSAL.test(message))).toEqual([]);
    expect(refusals.length).toBeGreaterThan(0);
    expect(refusals.length).toBeLessThan(CASES / 2);
  },
);

test(`${CASES} damaged price feeds give a fresh price above zero, or none`, () => {
  const [now, random] = [1_800_000_000_000, seeded(12)];
  const prices = Array.from({ length: CASES }, () =>
    decodeSolPrice(PYTH_RECEIVER, mutated(priceFeedData(now), random), now),
  ).filter(Boolean);

  expect(prices.length).toBeGreaterThan(0);
  expect(prices.length).toBeLessThan(CASES);
  expect(
    prices.filter(
      ({ nanoUsdPerSol, at }) =>
        nanoUsdPerSol <= 0n || nanoUsdPerSol >= STORABLE || Math.abs(at - now) > 180_000,
    ),
  ).toEqual([]);
});
