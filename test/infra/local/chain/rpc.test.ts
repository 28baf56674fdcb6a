import { getTransferSolInstruction } from '@solana-program/system';
import { describe, expect, test } from 'vitest';
import { CURVE_PROGRAM } from '../../../../functions/core/chain/pump/programs.ts';
import {
  TOKEN_2022_PROGRAM,
  TOKEN_PROGRAM,
  tokenAccountOf,
} from '../../../../functions/core/chain/token.ts';
import { addressOf } from '../../../../infra/local/chain/derive.ts';
import { serveRpc } from '../../../../infra/local/chain/rpc.ts';
import { beforeLaunch, launched, newAddress, SOL } from '../../../support/pump-chain.ts';

async function ask(chain, operation, ...params) {
  const { body } = await serveRpc(chain)({ operation, input: { id: 1, params } });
  const { result, error } = JSON.parse(body);
  if (error) throw new Error(error.message);
  return result;
}

test.each([
  [TOKEN_PROGRAM, 165],
  [TOKEN_2022_PROGRAM, 170],
])('holders in %s are found by filters, and sliced', async (tokenProgram, dataSize) => {
  const { chain } = await beforeLaunch();
  const [mint, other, owner] = [newAddress(), newAddress(), newAddress()];
  await chain.makeMint(mint, { tokenProgram, decimals: 9 }, [{ owner, tokens: 7n }]);
  await chain.makeMint(other, { tokenProgram, decimals: 9 }, [{ owner, tokens: 8n }]);
  const kind = dataSize === 165 ? { dataSize } : { memcmp: { offset: 165, bytes: '3' } };
  const filters = [{ memcmp: { offset: 0, bytes: mint } }, kind];
  const config = { filters, dataSlice: { offset: 64, length: 1 }, withContext: true };
  expect(await ask(chain, 'getProgramAccounts', tokenProgram, config)).toMatchObject({
    context: { slot: Number(chain.slot()) },
    value: [
      {
        pubkey: await tokenAccountOf(owner, mint, tokenProgram),
        account: { data: ['Bw==', 'base64'], space: dataSize },
      },
    ],
  });
  const tooLong = { filters: [...filters, { dataSize: dataSize + 1 }] };
  expect(await ask(chain, 'getProgramAccounts', tokenProgram, tooLong)).toEqual([]);
  await expect(
    ask(chain, 'getProgramAccounts', tokenProgram, { filters: filters.slice(0, 1) }),
  ).rejects.toThrow('secondary indexes');
});

test('up to 100 accounts are read at once, and programs are executable', async () => {
  const { chain, payer } = await beforeLaunch();
  const keys = [TOKEN_PROGRAM, CURVE_PROGRAM, payer.address];
  const { value } = await ask(chain, 'getMultipleAccounts', keys, {
    dataSlice: { offset: 0, length: 0 },
  });
  expect(value.map(({ executable, data }) => [executable, data[0]])).toEqual([
    [true, ''],
    [true, ''],
    [false, ''],
  ]);
  const many = (count) => ask(chain, 'getMultipleAccounts', Array(count).fill(payer.address));
  expect((await many(100)).value).toHaveLength(100);
  await expect(many(101)).rejects.toThrow('max 100');
  expect(await ask(chain, 'getMinimumBalanceForRentExemption', 0)).toBe(650_240);
});

describe('an unsigned simulation', () => {
  const simulate = ({ chain, unsigned }, instructions, addresses) =>
    ask(chain, 'simulateTransaction', unsigned(instructions).toString('base64'), {
      accounts: { addresses, encoding: 'base64' },
    });

  test('changes nothing, and foretells what sending does', async () => {
    const world = await launched('pool');
    const { chain, coin, payer } = world;
    const { instructions } = await world.buy(SOL);
    const addresses = [coin.wallet, payer.address, coin.walletTokens, coin.walletWrappedSol];
    const state = async () => [chain.slot(), world.read(addresses), await world.trading()];
    const before = await state();
    const { value } = await simulate(world, instructions, addresses);
    expect(await state()).toEqual(before);
    await world.send(instructions);
    expect(value.err).toBeNull();
    expect(value.accounts.map(({ lamports }) => BigInt(lamports))).toEqual(
      addresses.map(world.balance),
    );
  });

  test.each([false, true])("fails in a node's shapes (beside a buy: %s)", async (withBuy) => {
    const world = await launched();
    const first = withBuy ? (await world.buy(SOL)).instructions : [];
    const destination = newAddress();
    const paying = (amount) => [
      ...first,
      getTransferSolInstruction({ source: world.wallet, destination, amount }),
    ];
    expect((await simulate(world, paying(99n * SOL), [destination])).value).toMatchObject({
      err: { InstructionError: [2 + first.length, { Custom: 1 }] },
      accounts: [null],
    });
    const { err } = (await simulate(world, paying(1n), [])).value;
    const keysStart = 1 + 2 * 64 + 5;
    const keyAt = (index) =>
      world
        .unsigned(paying(1n))
        .subarray(keysStart + 32 * index)
        .subarray(0, 32);
    expect(addressOf(keyAt(err.InsufficientFundsForRent.account_index))).toBe(destination);

    world.chain.deposit(world.payer.address, -world.balance(world.payer.address));
    expect((await simulate(world, paying(SOL), [])).value.err).toBe('AccountNotFound');
  });
});

test('a transaction shows its balances before and after', async () => {
  const { chain, coin, payer, balance, buy, send } = await launched();
  const { instructions, leastTokens } = await buy(SOL);
  const before = [payer.address, coin.wallet].map(balance);
  const { meta } = await ask(chain, 'getTransaction', (await send(instructions)).signature);
  expect(meta).toMatchObject({ err: null, fee: 25_000 });
  expect(meta.preBalances.slice(0, 2).map(BigInt)).toEqual(before);
  expect(meta.postBalances.slice(0, 2).map(BigInt)).toEqual(
    [payer.address, coin.wallet].map(balance),
  );
  const ours = (balances) => balances.filter(({ owner }) => owner === coin.wallet);
  expect(ours(meta.preTokenBalances)).toEqual([]);
  expect(ours(meta.postTokenBalances)).toMatchObject([
    { mint: coin.mint, uiTokenAmount: { amount: String(leastTokens), decimals: 6 } },
  ]);
});
