import { afterEach, describe, expect, test, vi } from 'vitest';
import { globalOf, wrappedSolOf } from '../../../../../functions/core/chain/pump/addresses.ts';
import { MOST_BUY_RENT_LAMPORTS } from '../../../../../functions/core/chain/pump/buy.ts';
import { readPoolGlobal } from '../../../../../functions/core/chain/pump/globals.ts';
import { NO_ADDRESS, POOL_PROGRAM } from '../../../../../functions/core/chain/pump/programs.ts';
import { TOKEN_PROGRAM, tokenAmount } from '../../../../../functions/core/chain/token.ts';
import { sum } from '../../../../../functions/core/money.ts';
import { EMPTY_ACCOUNT } from '../../../../../infra/local/chain/bank.ts';
import { launched, newAddress, patch, shrinkPool, SOL } from '../../../../support/pump-chain.ts';
import { bn, info, key, plain, poolSdk } from '../../../../support/pump-sdk.ts';

const { PUMP_AMM_SDK, OFFLINE_PUMP_AMM_PROGRAM } = poolSdk;

afterEach(() => vi.restoreAllMocks());

/** The SDK's whole first buy, with its `buy` swapped for what its Anchor program builds. */
async function sdkBuy({ chain, coin }, budget, leastTokens) {
  const poolAccountInfo = info(chain.account(coin.pool));
  const state = {
    poolAccountInfo,
    pool: PUMP_AMM_SDK.decodePool(poolAccountInfo),
    globalConfig: PUMP_AMM_SDK.decodeGlobalConfig(
      info(chain.account(await globalOf(POOL_PROGRAM))),
    ),
    poolKey: poolSdk.canonicalPumpPoolPda(key(coin.mint)),
    user: key(coin.wallet),
    baseTokenProgram: key(coin.tokenProgram),
    quoteTokenProgram: key(TOKEN_PROGRAM),
    userBaseTokenAccount: key(coin.walletTokens),
    userQuoteTokenAccount: key(coin.walletWrappedSol),
    userBaseAccountInfo: null,
    userQuoteAccountInfo: null,
  };
  // The SDK draws its fee recipients at random.
  vi.spyOn(Math, 'random').mockReturnValue(0);
  const steps = await PUMP_AMM_SDK.buyInstructions(state, bn(leastTokens), bn(budget));
  const [openTokens, { keys }, close] = steps.splice(-3);
  const listed = OFFLINE_PUMP_AMM_PROGRAM.idl.instructions.find(
    ({ name }) => name === 'buy',
  ).accounts;
  const buy = await OFFLINE_PUMP_AMM_PROGRAM.methods
    .buyExactQuoteIn(bn(budget), bn(leastTokens), { 0: true })
    .accountsStrict(Object.fromEntries(listed.map(({ name }, at) => [name, keys[at].pubkey])))
    .remainingAccounts(keys.slice(listed.length))
    .instruction();
  return [openTokens, ...steps, buy, close];
}

test.each([
  ['our own coin', async () => {}],
  ["somebody else's coin", ({ chain, coin }) => chain.pump.setCreator(coin.mint, newAddress())],
  ['a coin with no creator', ({ chain, coin }) => chain.pump.setCreator(coin.mint, NO_ADDRESS)],
  ['a mayhem coin', async ({ chain, coin }) => patch(chain, coin.pool, 243, [1])],
  ['a coin in an old pool', async (world) => shrinkPool(world)],
])("a buy of %s is byte for byte the SDK's, and gets its quote", async (_, prepare) => {
  const world = await launched('pool');
  await prepare(world);
  const { instructions, leastTokens } = await world.buy(SOL);
  expect(instructions.map(plain)).toEqual((await sdkBuy(world, SOL, leastTokens)).map(plain));
  expect((await world.send(instructions)).err).toBeNull();
  expect(world.held()).toBe(leastTokens);
});

describe.each([
  ['a new pool', () => {}, 0],
  ['a pool that it must grow', shrinkPool, 16],
])('a first buy in %s fits 1,232 bytes', (_, prepare, extraBytes) => {
  const firstBuy = async () => {
    const world = await launched('pool');
    prepare(world);
    return { ...world, ...(await world.buy(SOL)) };
  };

  test('signed by the wallet alone, with a compute budget and a memo of 90 bytes', async () => {
    const { instructions, wallet, unsigned, send } = await firstBuy();
    const form = { feePayer: wallet, memoBytes: 90 };
    expect(unsigned(instructions, form).length).toBe(1_216 + extraBytes);
    expect((await send(instructions, form)).err).toBeNull();
  });

  test('with a second signer and a memo of 32 bytes, but no compute budget', async () => {
    const { instructions, unsigned, send } = await firstBuy();
    const form = { memoBytes: 32, computeBudget: false };
    expect(unsigned(instructions, form).length).toBe(1_202 + extraBytes);
    expect(unsigned(instructions, { memoBytes: 32 }).length).toBe(1_254 + extraBytes);
    expect((await send(instructions, form)).err).toBeNull();
  });
});

test("the creator's vault counts as rent only in the buy that opens it", async () => {
  const { chain, coin, buy, send, balance } = await launched('pool');
  const rentOfBuy = async () => {
    const { instructions, rentAccounts } = await buy(SOL);
    const before = sum(rentAccounts.map(balance));
    expect((await send(instructions)).err).toBeNull();
    return sum(rentAccounts.map(balance)) - before;
  };
  const first = await rentOfBuy();
  const creatorFee = tokenAmount(chain.account(coin.poolFeeVault));
  expect(first).toBe(sum([170, 137, 165].map((bytes) => chain.rentExempt(bytes))) + creatorFee);
  expect(await rentOfBuy()).toBe(0n);
});

test("the most rent covers an old pool and a fee recipient's missing account", async () => {
  const world = await launched('pool');
  const { chain, coin, buy, send, balance } = world;
  const fees = await wrappedSolOf((await readPoolGlobal(await world.trading())).feeRecipient);
  chain.setAccount(fees, EMPTY_ACCOUNT);
  shrinkPool(world, 211);
  const before = balance(coin.wallet);
  expect((await send((await buy(SOL)).instructions)).err).toBeNull();
  expect(tokenAmount(chain.account(fees))).toBeGreaterThan(0n);
  // The wrapped account's rent is needed too, until it closes.
  const rent = before - balance(coin.wallet) - SOL + chain.rentExempt(165);
  const lamportsPerByte = chain.rentExempt(0) / 128n;
  expect((rent * 6_960n) / lamportsPerByte).toBeLessThanOrEqual(MOST_BUY_RENT_LAMPORTS);
});
