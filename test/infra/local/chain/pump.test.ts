import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  MOST_BUY_RENT_LAMPORTS,
  tradingAccounts,
} from '../../../../functions/core/chain/pump/buy.ts';
import {
  burnInstruction,
  decodeMint,
  tokenAccountOf,
  tokenAmount,
} from '../../../../functions/core/chain/token.ts';
import { sum } from '../../../../functions/core/money.ts';
import {
  beforeLaunch,
  customCode,
  isPump,
  launched,
  newAddress,
  SOL,
} from '../../../support/pump-chain.ts';

const VENUES = ['curve', 'pool'];

async function expectBuyAtQuote(world, budget) {
  const { instructions, rentAccounts, leastTokens } = await world.buy(budget);
  const rentHeld = () => sum(rentAccounts.map(world.balance));
  const before = {
    wallet: world.balance(world.coin.wallet),
    tokens: world.held(),
    rent: rentHeld(),
  };
  expect((await world.send(instructions)).err).toBeNull();
  expect(world.held() - before.tokens).toBe(leastTokens);
  const rent = rentHeld() - before.rent;
  const spent = before.wallet - world.balance(world.coin.wallet) - rent;
  expect(spent).toBeLessThanOrEqual(budget);
  expect(spent).toBeGreaterThan((budget * 99n) / 100n);
  expect(rent).toBeLessThanOrEqual(MOST_BUY_RENT_LAMPORTS);
}

/** Returns the rent that the payer was left out of pocket for. */
async function expectExactClaim(world) {
  const { waitingLamports } = world.market();
  const [wallet, payer] = [world.wallet, world.payer].map(({ address }) => world.balance(address));
  const { err, fee } = await world.send(await world.claim());
  expect(err).toBeNull();
  expect(waitingLamports).toBeGreaterThan(0n);
  expect(world.balance(world.coin.wallet) - wallet).toBe(waitingLamports);
  expect(world.market().waitingLamports).toBe(0n);
  expect(world.chain.account(world.coin.walletWrappedSol)).toBeUndefined();
  expect(await world.claim()).toEqual([]);
  return payer - world.balance(world.payer.address) - BigInt(fee);
}

test('a coin is made, bought, claimed from, graduated, bought, claimed from and burned', async () => {
  const world = await launched();
  const { chain, coin, wallet, market } = world;
  expect(market()).toEqual({
    venue: 'curve',
    creator: coin.wallet,
    reserves: { tokens: 1_073n * 10n ** 12n, lamports: 30n * SOL },
    waitingLamports: 0n,
  });
  await expectBuyAtQuote(world, SOL);
  await chain.pump.accrueFees(coin.mint, SOL);
  expect(await expectExactClaim(world)).toBe(0n);

  await chain.pump.accrueFees(coin.mint, 123n);
  await chain.pump.graduate(coin.mint);
  expect(market()).toMatchObject({ venue: 'pool', waitingLamports: 123n });
  await expectBuyAtQuote(world, SOL);
  expect(market().waitingLamports).toBe(123n + 2_962_963n);
  const { reserves } = market();
  await chain.pump.accrueFees(coin.mint, SOL);
  expect(await expectExactClaim(world)).toBe(0n);
  expect(market().reserves).toEqual(reserves);

  const amount = world.held();
  await world.send([
    burnInstruction({ ...coin, owner: wallet, tokenAccount: coin.walletTokens, amount }),
  ]);
  expect(decodeMint(chain.account(coin.mint)).supply).toBe(10n ** 15n - amount);

  const reopened = world.reopen();
  for (const address of [coin.wallet, ...(await tradingAccounts(coin))])
    expect(reopened.account(address)).toEqual(chain.account(address));
  expect(reopened.landed).toEqual(chain.landed);
  expect(reopened.slot()).toBe(chain.slot());
});

test('a buy that empties the curve leaves the coin migrating', async () => {
  const { chain, coin, buy, send, held, market } = await launched();
  chain.deposit(coin.wallet, 100n * SOL);
  expect((await send((await buy(100n * SOL)).instructions)).err).toBeNull();
  expect(held()).toBe(793_100_000_000_000n);
  expect(market().venue).toBe('migrating');
  await expect(buy(SOL, 1n)).rejects.toThrow('cannot be bought');
});

test('the largest launch, claim and curve buy fit 1,232 bytes with a memo and a second signer', async () => {
  const { chain, coin, create, claim, buy, unsigned } = await launched();
  const longest = { name: 'n'.repeat(32), symbol: 's'.repeat(13), uri: 'u'.repeat(200) };
  const all = [await create(longest), (await buy(SOL)).instructions];
  await chain.pump.accrueFees(coin.mint, SOL);
  await chain.pump.graduate(coin.mint);
  await chain.pump.accrueFees(coin.mint, SOL);
  all.push(await claim());
  expect(all.map((instructions) => instructions.length)).toEqual([1, 2, 8]);
  for (const instructions of all) expect(unsigned(instructions).length).toBeLessThanOrEqual(1_232);
});

test('a mint is launched only once', async () => {
  const { create, send } = await launched();
  expect((await send(await create())).err).toEqual({ InstructionError: [2, { Custom: 0 }] });
});

test('a mint with no market accrues nothing', async () => {
  const { chain, coin } = await beforeLaunch();
  expect(await chain.pump.accrueFees(coin.mint, SOL)).toBe(false);
  await expect(chain.pump.graduate(coin.mint)).rejects.toThrow('no market');
});

test("a stranger's claim pays the curve's fees and leaves the pool's wrapped, even through a buy", async () => {
  const world = await launched();
  const { chain, coin } = world;
  await chain.pump.accrueFees(coin.mint, SOL);
  await chain.pump.graduate(coin.mint);
  await chain.pump.accrueFees(coin.mint, 2n * SOL);
  await chain.pump.claimAsStranger(coin.mint);
  expect(world.balance(coin.wallet)).toBe(11n * SOL);
  expect(world.market().waitingLamports).toBe(2n * SOL);
  await expectBuyAtQuote(world, SOL);
  expect(await expectExactClaim(world)).toBe(-chain.rentExempt(165));
});

describe.each(VENUES)('on the %s', (venue) => {
  test.each([1_000_000n, SOL])(
    'a claim is exact after gifts of %s to its addresses',
    async (gift) => {
      const world = await launched(venue);
      const { chain, coin } = world;
      for (const address of [coin.curveFeeVault, coin.poolFeeVault, coin.walletWrappedSol])
        chain.deposit(address, address === coin.poolFeeVault ? 1_000_000n : gift);
      await chain.pump.accrueFees(coin.mint, SOL);
      const before = world.balance(coin.wallet) + world.market().waitingLamports;
      expect((await world.send(await world.claim())).err).toBeNull();
      expect(world.balance(coin.wallet)).toBe(before);
    },
  );

  test("the payer pays a new vault's rent, and the wallet gets the whole fee", async () => {
    const world = await launched(venue);
    await world.chain.pump.accrueFees(world.coin.mint, 5n);
    expect(await expectExactClaim(world)).toBe(world.chain.rentExempt(venue === 'pool' ? 165 : 0));
  });

  test("another creator's coin can be bought, but its fees are not ours", async () => {
    const world = await launched(venue);
    const creator = newAddress();
    await world.chain.pump.setCreator(world.coin.mint, creator);
    await world.chain.pump.accrueFees(world.coin.mint, SOL);
    await expectBuyAtQuote(world, SOL / 10n);
    expect(world.market()).toMatchObject({ creator, waitingLamports: 0n });
  });

  test('a buy that asks for one token too many fails whole, and pays its fee', async () => {
    const { chain, coin, payer, buy, send, balance, trading } = await launched(venue);
    const { instructions } = await buy(SOL, 1n);
    const before = { accounts: await trading(), payer: balance(payer.address) };
    const { err, fee } = await send(instructions);
    const Custom = venue === 'pool' ? 6040 : 6042;
    expect(err).toEqual({ InstructionError: [2 + instructions.findIndex(isPump), { Custom }] });
    expect(fee).toBe(25_000);
    expect(balance(payer.address)).toBe(before.payer - 25_000n);
    expect(chain.account(coin.wallet).lamports).toBe(10n * SOL);
    expect(await trading()).toEqual(before.accounts);
  });

  test('a buy beyond the wallet fails', async () => {
    const { buy, send, held } = await launched(venue);
    expect(customCode((await send((await buy(11n * SOL)).instructions)).err)).toBe(1);
    expect(held()).toBe(0n);
  });

  test('a bad signature drops the transaction', async () => {
    const { chain, buy, signed } = await launched(venue);
    const wire = await signed((await buy(SOL)).instructions);
    const slot = chain.slot();
    wire[70] ^= 1;
    expect(chain.landed.has(chain.send(wire))).toBe(false);
    expect(chain.slot()).toBe(slot);
  });

  test('holders buy and sell at the constant product, in one journal line', async () => {
    const { chain, coin, path, market } = await launched(venue);
    const lines = () => readFileSync(path, 'utf8').split('\n').length;
    const before = { ...market().reserves, lines: lines() };
    const holders = Array.from({ length: 50 }, () => ({ owner: newAddress(), tokens: 10n ** 12n }));
    await chain.pump.addHolders(coin.mint, holders);
    const tokens = before.tokens - 50n * 10n ** 12n;
    expect(market().reserves).toEqual({
      tokens,
      lamports: (before.tokens * before.lamports + tokens - 1n) / tokens,
    });
    expect(lines()).toBe(before.lines + 1);

    const [{ owner }] = holders;
    const held = async () =>
      tokenAmount(chain.account(await tokenAccountOf(owner, coin.mint, coin.tokenProgram)));
    await chain.pump.addHolders(coin.mint, [{ owner, tokens: -(10n ** 11n) }]);
    const oversold = [
      { owner, tokens: -1n },
      { owner, tokens: -(10n ** 12n) },
    ];
    await expect(chain.pump.addHolders(coin.mint, oversold)).rejects.toThrow('holds fewer');
    expect(await held()).toBe(9n * 10n ** 11n);
    expect(market().reserves.tokens).toBe(tokens + 10n ** 11n);
  });
});
