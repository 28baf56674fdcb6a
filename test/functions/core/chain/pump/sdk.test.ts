import { describe, expect, test } from 'vitest';
import { feeConfigOf, globalOf } from '../../../../../functions/core/chain/pump/addresses.ts';
import { quoteBuy } from '../../../../../functions/core/chain/pump/buy.ts';
import { readCurveGlobal } from '../../../../../functions/core/chain/pump/globals.ts';
import { CURVE_PROGRAM, POOL_PROGRAM } from '../../../../../functions/core/chain/pump/programs.ts';
import {
  burnInstruction,
  decodeMint,
  TOKEN_2022_PROGRAM,
  TOKEN_PROGRAM,
  tokenAmount,
  WRAPPED_SOL,
} from '../../../../../functions/core/chain/token.ts';
import {
  beforeLaunch,
  launched,
  newAddress,
  patch,
  SOL,
  TEXTS,
} from '../../../../support/pump-chain.ts';
import {
  big,
  bn,
  curveSdk,
  info,
  key,
  plain,
  poolSdk,
  splToken,
} from '../../../../support/pump-sdk.ts';
import { seeded } from '../../../../support/random.ts';

const { PUMP_SDK } = curveSdk;
const { PUMP_AMM_SDK } = poolSdk;
const curveProgram = curveSdk.getPumpProgram(null);

async function sdkState({ chain, coin }) {
  const at = async (address) => info(chain.account(await address));
  return {
    global: PUMP_SDK.decodeGlobal(await at(globalOf(CURVE_PROGRAM))),
    curveFees: PUMP_SDK.decodeFeeConfig(await at(feeConfigOf(CURVE_PROGRAM))),
    bondingCurve: PUMP_SDK.decodeBondingCurve(await at(coin.curve)),
    globalConfig: PUMP_AMM_SDK.decodeGlobalConfig(await at(globalOf(POOL_PROGRAM))),
    poolFees: PUMP_AMM_SDK.decodeFeeConfig(await at(feeConfigOf(POOL_PROGRAM))),
    pool: chain.account(coin.pool) && PUMP_AMM_SDK.decodePool(await at(coin.pool)),
  };
}

describe("byte for byte as the SDKs'", () => {
  test('a launch', async () => {
    const { create, coin, payer } = await beforeLaunch();
    const texts = { ...TEXTS, name: 'Möss 🌱' };
    const theirs = await PUMP_SDK.createV2Instruction({
      ...texts,
      mint: key(coin.mint),
      creator: key(coin.wallet),
      user: key(payer.address),
      mayhemMode: false,
    });
    expect((await create(texts)).map(plain)).toEqual([plain(theirs)]);
  });

  test("a buy on the curve of somebody else's coin", async () => {
    const world = await launched();
    const { coin } = world;
    const creator = newAddress();
    await world.chain.pump.setCreator(coin.mint, creator);
    const { global } = await sdkState(world);
    const { instructions, leastTokens } = await world.buy(SOL);

    // The SDK builds only `buy`, whose accounts are the same, so its coder supplies the data.
    const theirs = await PUMP_SDK.getBuyInstructionRaw({
      user: key(coin.wallet),
      mint: key(coin.mint),
      creator: key(creator),
      amount: bn(1),
      solAmount: bn(1),
      feeRecipient: global.feeRecipient,
      buybackFeeRecipient: global.buybackFeeRecipients[0],
      tokenProgram: key(TOKEN_2022_PROGRAM),
    });
    theirs.data = curveProgram.coder.instruction.encode('buyExactSolIn', {
      spendableSolIn: bn(SOL),
      minTokensOut: bn(leastTokens),
      trackVolume: [true],
    });
    const open = splToken.createAssociatedTokenAccountIdempotentInstruction(
      ...[coin.wallet, coin.walletTokens, coin.wallet, coin.mint, TOKEN_2022_PROGRAM].map(key),
    );
    expect(instructions.map(plain)).toEqual([open, theirs].map(plain));
  });

  test('both collections', async () => {
    const { chain, coin, payer, claim } = await launched();
    await chain.pump.accrueFees(coin.mint, SOL);
    await chain.pump.graduate(coin.mint);
    await chain.pump.accrueFees(coin.mint, SOL);
    const online = new curveSdk.OnlinePumpSdk({
      getMultipleAccountsInfo: async () => [
        info({ owner: TOKEN_PROGRAM, data: Buffer.alloc(165) }),
        null,
      ],
    });
    const theirs = await online.collectCoinCreatorFeeV2Instructions(
      ...[coin.wallet, WRAPPED_SOL, TOKEN_PROGRAM, payer.address].map(key),
    );
    const [, , fromCurve, open, , fromPool] = await claim();
    expect([fromCurve, open, fromPool].map(plain)).toEqual(theirs.map(plain));
  });

  test.each([TOKEN_PROGRAM, TOKEN_2022_PROGRAM])('a burn in %s', async (tokenProgram) => {
    const { coin, wallet } = await beforeLaunch();
    const ours = burnInstruction({
      owner: wallet,
      tokenAccount: coin.walletTokens,
      mint: coin.mint,
      tokenProgram,
      amount: 7n,
    });
    const keys = [coin.walletTokens, coin.mint, coin.wallet].map(key);
    expect(plain(ours)).toEqual(
      plain(splToken.createBurnInstruction(...keys, 7n, [], key(tokenProgram))),
    );
  });
});

test("the curve's global account reads as the SDK's does", async () => {
  const world = await beforeLaunch();
  const address = await globalOf(CURVE_PROGRAM);
  patch(world.chain, address, 483, key(newAddress()).toBytes());
  patch(world.chain, address, 1045, [1]);
  const theirs = PUMP_SDK.decodeGlobal(info(world.chain.account(address)));
  expect(await readCurveGlobal(await world.trading())).toEqual({
    feeRecipient: theirs.feeRecipient.toBase58(),
    mayhemFeeRecipient: theirs.reservedFeeRecipient.toBase58(),
    buybackRecipient: theirs.buybackFeeRecipients[0].toBase58(),
    allowsOwnCreatorRate: theirs.creatorFeeConfigurable,
  });
});

describe('quotes', () => {
  const random = seeded(3);
  const budgets = Array.from(
    { length: 25 },
    () => BigInt(1_000 + random(1e6)) * 10n ** BigInt(random(6)),
  );

  test("on the curve are the SDK's, which rounds otherwise than its IDL by up to three lamports", async () => {
    const world = await launched();
    await world.chain.pump.addHolders(world.coin.mint, [
      { owner: newAddress(), tokens: 10n ** 14n },
    ]);
    const { global, curveFees: feeConfig, bondingCurve } = await sdkState(world);
    const accounts = await world.trading();
    const theirs = (amount) =>
      big(
        curveSdk.getBuyTokenAmountFromSolAmount({
          global,
          feeConfig,
          bondingCurve,
          mintSupply: global.tokenTotalSupply,
          amount: bn(amount),
        }),
      );
    for (const budget of budgets) {
      const ours = await quoteBuy(world.coin, accounts, budget);
      expect(ours).toBeGreaterThanOrEqual(theirs(budget - 3n));
      expect(ours).toBeLessThanOrEqual(theirs(budget));
    }
    expect(await quoteBuy(world.coin, accounts, 500n * SOL)).toBe(theirs(500n * SOL));
  });

  test.each([
    [0n, 0],
    [800n, 0],
    [990n, 0],
    [800n, 200],
  ])(
    "in the pool are the SDK's, with %s million tokens sold and an own rate of %s",
    async (millions, ownBps) => {
      const world = await launched('pool');
      const { chain, coin } = world;
      await chain.pump.addHolders(coin.mint, [
        { owner: newAddress(), tokens: millions * 10n ** 12n },
      ]);
      await chain.pump.accrueFees(coin.mint, 3n * SOL);
      patch(chain, coin.pool, 261, [ownBps]);
      patch(chain, await globalOf(POOL_PROGRAM), 940, [1]);
      const { pool, globalConfig, poolFees: feeConfig } = await sdkState(world);
      const accounts = await world.trading();
      for (const budget of budgets) {
        const { base } = poolSdk.buyQuoteInput({
          ...pool,
          globalConfig,
          feeConfig,
          quote: bn(budget),
          slippage: 0,
          baseReserve: bn(tokenAmount(accounts.get(coin.poolTokens))),
          quoteReserve: bn(tokenAmount(accounts.get(coin.poolWrappedSol))),
          baseMintAccount: decodeMint(accounts.get(coin.mint)),
        });
        expect(await quoteBuy(coin, accounts, budget)).toBe(big(base));
      }
    },
  );

  test("can be made at another moment's reserves", async () => {
    const { chain, coin, market, trading } = await launched();
    const { reserves } = market();
    const before = await quoteBuy(coin, await trading(), SOL);
    await chain.pump.addHolders(coin.mint, [{ owner: newAddress(), tokens: 10n ** 14n }]);
    expect(await quoteBuy(coin, await trading(), SOL)).toBeLessThan(before);
    expect(await quoteBuy(coin, await trading(), SOL, reserves)).toBe(before);
  });
});
