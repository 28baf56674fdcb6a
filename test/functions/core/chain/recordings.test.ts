import { createNoopSigner, getBase58Encoder } from '@solana/kit';
import { describe, expect, test } from 'vitest';
import {
  coinAddresses,
  curveFeeVaultOf,
  curveOf,
  feeConfigOf,
  globalOf,
} from '../../../../functions/core/chain/pump/addresses.ts';
import { quoteBuy } from '../../../../functions/core/chain/pump/buy.ts';
import { createInstructions } from '../../../../functions/core/chain/pump/create.ts';
import { readFeeRates, readPoolGlobal } from '../../../../functions/core/chain/pump/globals.ts';
import { readMarket } from '../../../../functions/core/chain/pump/market.ts';
import { CURVE_PROGRAM, POOL_PROGRAM } from '../../../../functions/core/chain/pump/programs.ts';
import { decodeCurve, decodePool } from '../../../../functions/core/chain/pump/venues.ts';
import {
  decodeSolPrice,
  PYTH_LAYOUT,
  PYTH_RECEIVER,
} from '../../../../functions/core/chain/pyth.ts';
import { TOKEN_2022_PROGRAM, tokenAccountOf } from '../../../../functions/core/chain/token.ts';
import { launched, newAddress, SOL } from '../../../support/pump-chain.ts';
import { big, bn, curveSdk, info, plain, poolSdk } from '../../../support/pump-sdk.ts';
import { hasRecordings, recording } from '../../../support/recordings.ts';

const recorded = (name) => recording('solana/mainnet/accounts.json')[name];
const accountOf = (name) => {
  const { owner, data, lamports = 1 } = recorded(name);
  return { owner, lamports: BigInt(lamports), data: Buffer.from(data, 'base64') };
};
const accountsOf = (...names) =>
  new Map(names.map((name) => [recorded(name).address, accountOf(name)]));
const coinOf = (name) =>
  coinAddresses({
    mint: recorded(name).mint,
    wallet: newAddress(),
    tokenProgram: TOKEN_2022_PROGRAM,
  });

describe.skipIf(!hasRecordings)('recorded on mainnet', () => {
  test('a graduated coin is migrating until its pool is there', async () => {
    const coin = await coinOf('pool');
    expect(readMarket(coin, accountsOf('curveGraduated')).venue).toBe('migrating');
    const accounts = accountsOf('curveGraduated', 'pool', 'poolBaseVault', 'poolQuoteVault');
    expect([coin.curve, coin.pool, coin.poolTokens, coin.poolWrappedSol]).toEqual([
      ...accounts.keys(),
    ]);
    const pool = poolSdk.PUMP_AMM_SDK.decodePool(info(accountOf('pool')));
    const held = (name) => accountOf(name).data.readBigUInt64LE(64);
    expect(readMarket(coin, accounts)).toEqual({
      venue: 'pool',
      creator: pool.coinCreator.toBase58(),
      reserves: {
        tokens: held('poolBaseVault'),
        lamports: held('poolQuoteVault') + big(pool.virtualQuoteReserves),
      },
      waitingLamports: 0n,
    });
  });

  test("a pool's quote under the recorded fee schedule is the SDK's", async () => {
    const coin = await coinOf('pool');
    const accounts = accountsOf(
      'pool',
      'poolBaseVault',
      'poolQuoteVault',
      'ammGlobalConfig',
      'ammFeeConfig',
    );
    const local = await launched();
    accounts.set(coin.mint, local.chain.account(local.coin.mint));
    const { PUMP_AMM_SDK } = poolSdk;
    const globalConfig = PUMP_AMM_SDK.decodeGlobalConfig(info(accountOf('ammGlobalConfig')));
    const { base } = poolSdk.buyQuoteInput({
      ...PUMP_AMM_SDK.decodePool(info(accountOf('pool'))),
      globalConfig,
      feeConfig: PUMP_AMM_SDK.decodeFeeConfig(info(accountOf('ammFeeConfig'))),
      quote: bn(SOL),
      slippage: 0,
      baseMintAccount: { supply: 10n ** 15n },
      baseReserve: bn(accountOf('poolBaseVault').data.readBigUInt64LE(64)),
      quoteReserve: bn(accountOf('poolQuoteVault').data.readBigUInt64LE(64)),
    });
    expect(await quoteBuy(coin, accounts, SOL)).toBe(big(base));
    expect(await readPoolGlobal(accounts)).toEqual({
      feeRecipient: globalConfig.protocolFeeRecipients[0].toBase58(),
      mayhemFeeRecipient: globalConfig.reservedFeeRecipient.toBase58(),
      buybackRecipient: globalConfig.buybackFeeRecipients[0].toBase58(),
      allowsOwnCreatorRate: globalConfig.creatorFeeConfigurable,
    });
    expect(await globalOf(POOL_PROGRAM)).toBe(recorded('ammGlobalConfig').address);
    expect(await feeConfigOf(POOL_PROGRAM)).toBe(recorded('ammFeeConfig').address);
  });

  test.each([
    [420n * SOL - 1n, 30n],
    [420n * SOL, 95n],
    [1_000_000n * SOL, 5n],
  ])('at a market cap of %s the creator gets %s basis points', async (marketCap, creatorBps) => {
    expect(await readFeeRates(accountsOf('ammFeeConfig'), POOL_PROGRAM, marketCap)).toMatchObject({
      creatorBps,
    });
  });

  test('a rewritten creator leads to the vault that the program expected', async () => {
    const market = readMarket(
      await coinOf('curveCreatorRewritten'),
      accountsOf('curveCreatorRewritten'),
    );
    expect(await curveFeeVaultOf(market.creator)).toBe(
      '3fGe5YmkPbAxsSZzjJs9M8vS8dz69UuVZhur7W3kSSdJ',
    );
  });

  test('a mayhem coin is unfit', async () => {
    const market = readMarket(await coinOf('curveMayhem'), accountsOf('curveMayhem'));
    expect(market).toMatchObject({ venue: 'curve', unfit: 'mayhem' });
  });

  test("a cashback curve from before the upgrade reads as the SDK's does", () => {
    const { owner, data } = recording('solana/mainnet/curve-old-layout.json').result.value;
    const account = { owner, data: Buffer.from(data[0], 'base64') };
    const theirs = curveSdk.PUMP_SDK.decodeBondingCurve(info(account));
    expect(decodeCurve(account)).toMatchObject({
      creator: theirs.creator.toBase58(),
      virtualTokens: big(theirs.virtualTokenReserves),
      virtualLamports: big(theirs.virtualQuoteReserves),
      tokensForSale: big(theirs.realTokenReserves),
      cashback: true,
      unsweptCreatorFee: 0n,
    });
  });

  test('a launch has our accounts, and our data up to its choice of cashback', async () => {
    const { instructions } = recording('solana/mainnet/tx-create.json').result.transaction.message;
    const theirs = instructions.find(({ programId }) => programId === CURVE_PROGRAM);
    const data = Buffer.from(getBase58Encoder().encode(theirs.data));
    const { coder } = curveSdk.getPumpProgram(null);
    const args = coder.instruction.decode(Buffer.concat([data, Buffer.alloc(9)])).data;
    const [mint, payer] = [0, 5].map((index) => createNoopSigner(theirs.accounts[index]));
    const [ours] = await createInstructions({
      ...args,
      creator: args.creator.toBase58(),
      mint,
      payer,
    });
    expect(ours.accounts.map(({ address }) => address)).toEqual(theirs.accounts.slice(0, 16));
    expect(Buffer.from(ours.data).subarray(0, data.length - 1)).toEqual(data.subarray(0, -1));
  });

  test('a buy used the addresses that we derive', async () => {
    const { innerInstructions } = recording('solana/mainnet/tx-curve-buy.json').result.meta;
    const { accounts } = innerInstructions
      .flatMap(({ instructions }) => instructions)
      .find((inner) => inner.programId === CURVE_PROGRAM && inner.accounts.length >= 27);
    const [global, mint, , tokenProgram] = accounts;
    const coin = await coinAddresses({ mint, wallet: accounts[13], tokenProgram });
    const curveTokens = await tokenAccountOf(await curveOf(mint), mint, tokenProgram);
    expect([global, ...[10, 11, 14, 18, 22].map((index) => accounts[index])]).toEqual([
      await globalOf(CURVE_PROGRAM),
      coin.curve,
      curveTokens,
      coin.walletTokens,
      coin.sharingConfig,
      await feeConfigOf(CURVE_PROGRAM),
    ]);
  });

  test('the sweeps have the documented layout', async () => {
    const layout = recording('solana/pump-sweep-layout.json');
    const { chain, coin, claim } = await launched();
    await chain.pump.accrueFees(coin.mint, 11n);
    await chain.pump.graduate(coin.mint);
    await chain.pump.accrueFees(coin.mint, 22n);
    const sweeps = (await claim()).map(plain).filter(({ data }) => data === layout.dataHex);
    const flags = ([, writable, signer]) => (writable ? 'w' : '') + (signer ? 's' : '');
    expect(sweeps.map(({ program, accounts }) => [program, accounts.map(flags)])).toEqual(
      [layout.curve, layout.pool].map(({ program, accounts }) => [
        program,
        accounts.map((name) => name.split(':')[1] ?? ''),
      ]),
    );
    const [curve, pool] = [coin.curve, coin.pool].map((address) => chain.account(address));
    expect(curve.data.readBigUInt64LE(layout.curve.offsets.creator_fee)).toBe(11n);
    expect(pool.data.readBigUInt64LE(layout.pool.offsets.creator_fees)).toBe(22n);
    expect([decodeCurve(curve).unsweptCreatorFee, decodePool(pool).unsweptCreatorFee]).toEqual([
      11n,
      22n,
    ]);
  });

  test("Pyth's price counts unless it is stale, unsure or not Pyth's", () => {
    const { data } = accountOf('pythSolUsd');
    const at = 1_794_684_239_000;
    expect(decodeSolPrice(PYTH_RECEIVER, data, at + 180_000)).toEqual({
      nanoUsdPerSol: 71_642_975_170n,
      at,
    });
    expect(decodeSolPrice(PYTH_RECEIVER, data, at + 180_001)).toBeUndefined();
    expect(decodeSolPrice(newAddress(), data, at)).toBeUndefined();
    const twoPercent = data.readBigInt64LE(PYTH_LAYOUT.price) / 50n;
    data.writeBigUInt64LE(twoPercent, PYTH_LAYOUT.confidence);
    expect(decodeSolPrice(PYTH_RECEIVER, data, at)).toBeDefined();
    data.writeBigUInt64LE(twoPercent + 1n, PYTH_LAYOUT.confidence);
    expect(decodeSolPrice(PYTH_RECEIVER, data, at)).toBeUndefined();
  });
});
