import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getTransferSolInstruction } from '@solana-program/system';
import { getApproveInstruction, getTransferInstruction } from '@solana-program/token';
import { createSolanaRpc, generateKeyPairSigner } from '@solana/kit';
import { expect, test } from 'vitest';
import { postEntry } from '../../functions/core/books/ledger.ts';
import { claimInstructions } from '../../functions/core/chain/pump/claim.ts';
import { simulate } from '../../functions/core/chain/simulate.ts';
import { burnInstruction } from '../../functions/core/chain/token.ts';
import { coinOf, viewWallet } from '../../functions/core/chain/wallet-view.ts';
import { DAY_MS, HOUR_MS } from '../../functions/core/time.ts';
import { deriveWallet } from '../../functions/settle/keys.ts';
import { rpcUrlFor } from '../../infra/cli/commands/verify.ts';
import { person } from '../support/chain.ts';
import { minds } from '../support/command.ts';
import { startServer } from '../support/http-server.ts';
import { move, pay } from '../support/model.ts';
import { getText } from '../support/site.ts';
import { sol, useWorld } from '../support/world.ts';

const world = useWorld();

/** As a holder would: with no data folder and no stack. */
async function verify({ symbol }) {
  const { code, json } = await minds(['verify', world.local.url, symbol, '--json']);
  return { code, ...json() };
}

/** What a keeper who has the seed can do. */
async function behindItsBack(mind, memo, instructionsFor, payer, extraUnits) {
  const secrets = JSON.parse(readFileSync(join(world.dataFolder, 'secrets.json'), 'utf8'));
  const [, seed] = Object.entries(secrets).find(([arn]) => arn.includes('seedSecret'));
  const wallet = await deriveWallet(seed, mind.mint);
  const draft = {
    payer: payer ?? wallet,
    instructions: await instructionsFor(wallet),
    memo,
    extraUnits,
  };
  const { wireBase64 } = await (
    await simulate(createSolanaRpc(`${world.local.url}/rpc`), draft)
  ).sign();
  return world.local.chain.send(Buffer.from(wireBase64, 'base64'));
}
const sending = (amount, destination) => (source) => [
  getTransferSolInstruction({ source, destination, amount: sol(amount) }),
];
const forge = (mind, signature, ...transfers) =>
  mind.store.transact(async (transaction) =>
    postEntry(transaction, 'keeper', 'treasury', {
      key: `9/${signature}`,
      at: 0,
      kind: 'pay',
      signature,
      transfers,
    }),
  );

test.for(['curve', 'pool'])(
  'a whole honest life on the %s verifies, wind-down and all',
  async (venue) => {
    const mind = await world.launchAwake();
    const { pump } = world.local.chain;
    await pump.addHolders(
      mind.mint,
      Array.from({ length: 20 }, () => ({ owner: person(), tokens: 10n ** 11n })),
    );
    if (venue === 'pool') await pump.graduate(mind.mint);
    await mind.trade(2);
    await world.skip(2 * DAY_MS).then(() => mind.wake());
    await mind.decide(pay('0.01'), move('buy_back', '0.05'), move('fund_thinking', '0.01'));
    await world.skip(2 * HOUR_MS);
    await mind.decide(
      move('buy_back', '0.05', { tokens: 'burn' }),
      move('burn', '10.5'),
      move('reward_holders', '0.1'),
    );
    await world.minds('limits', mind.symbol, 'payee.ada=none', 'purseShare=10%');
    await world.minds('pause', mind.symbol);
    await world.minds('wind-down', mind.symbol, '--to', venue === 'pool' ? 'burn' : 'holders');
    await world.skip(3 * DAY_MS + HOUR_MS).then(() => mind.wake());
    mind.earn(0.25);

    const kinds = (await mind.entries()).map(({ kind }) => kind);
    expect(kinds).toEqual(
      expect.arrayContaining(['claim', 'purse_share', 'fund_thinking', 'reward_holders']),
    );
    expect(await verify(mind)).toMatchObject({
      code: 0,
      mismatches: [],
      decisions: 5,
      isCreator: true,
      unbookedSol: '0.25',
      keeperWallets: [world.keeperWallet],
    });
  },
);

test('an outflow behind its back is named, even when new income has hidden the gap', async () => {
  const [mind, thief] = [await world.launchAwake(), person()];
  const signature = await behindItsBack(mind, 'rent', sending(0.1, thief));
  const named = `The transaction ${signature}, which took 0.10001 SOL (most to ${thief}), has no memo`;
  const { code, stdout } = await minds(['verify', world.local.url, mind.mint]);
  expect(code).toBe(1);
  expect(stdout).toContain(named);
  expect(stdout).toContain('holds 0.10001 SOL less than the published books say');

  await mind.wake();
  expect(await getText(world, `/minds/${mind.mint}`)).toMatch(/holds 0.1 SOL less than its books/);
  expect((await world.minds('doctor')).stdout).toMatch(
    new RegExp(`failed +books +The books of ${mind.symbol} disagree`),
  );

  await mind.earn(1).wake();
  await mind.expectBalanced();
  expect(world.logs).toContainEqual(
    expect.objectContaining({ message: 'BooksDisagree', signedElsewhere: signature }),
  );
  expect(await getText(world, `/minds/${mind.mint}`)).not.toContain('less than its books');
  expect(await verify(mind)).toMatchObject({
    code: 1,
    mismatches: [expect.stringContaining(named)],
  });
});

test("reconcile shows where a thief's copy of our memo sent money, and will not book it as the keeper's", async () => {
  const [mind, thief] = [await world.launchAwake(), person()];
  await behindItsBack(mind, 'tokenminds P9 1 purse_share', sending(0.5, thief));

  expect((await world.minds('reconcile', mind.symbol, '--dry-run')).stdout).toContain(
    `0.50001 SOL, most to ${thief}`,
  );
  expect(await world.minds('reconcile', mind.symbol)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("not the keeper's wallet"),
  });
  expect((await mind.audit()).ok).toBe(false);
});

test.for([
  ['claim', 'sent tokens to another account', 'tokens'],
  ['wind_down', 'none is announced', 'stranger'],
  ['bonus', 'no move of the platform', 'stranger'],
  ['purse_share', 'only sends SOL to one wallet', 'keeper and stranger'],
])('reconcile, and its dry run, refuse a false %s: %s', async ([reason, refusal, what]) => {
  const [mind, thief] = [await world.launchAwake(), person()];
  await mind.decide(move('buy_back', '0.05'));
  await world.local.chain.pump.addHolders(mind.mint, [{ owner: thief, tokens: 10n ** 9n }]);
  const [coin, theirs] = [await coinOf(mind), await coinOf({ ...mind, wallet: thief })];
  const transfer = {
    source: coin.walletTokens,
    destination: theirs.walletTokens,
    amount: 5_000_000n,
  };
  const instructions = {
    tokens: (authority) => [
      getTransferInstruction({ ...transfer, authority }, { programAddress: coin.tokenProgram }),
    ],
    stranger: sending(0.1, thief),
    'keeper and stranger': (wallet) => [
      ...sending(0.2, world.keeperWallet)(wallet),
      ...sending(0.1, thief)(wallet),
    ],
  };
  const payer = await generateKeyPairSigner();
  world.local.chain.deposit(payer.address, sol(1));
  const signature = await behindItsBack(
    mind,
    `tokenminds P9 1 ${reason}`,
    instructions[what],
    payer,
  );

  for (const more of [['--dry-run'], []]) {
    const { code, stdout } = await world.minds('reconcile', mind.symbol, ...more);
    expect([code, stdout]).toEqual([1, expect.stringMatching(`${refusal}[^]* 0 transactions`)]);
  }
  expect((await mind.entries()).map((entry) => entry.signature)).not.toContain(signature);
  expect((await verify(mind)).mismatches.join()).toContain(signature);
});

/** The wallet ends no poorer: what it sends was claimed a moment before. */
async function divertFees(mind, memo, thief) {
  const payer = await generateKeyPairSigner();
  world.local.chain.deposit(payer.address, sol(1));
  await mind.trade(5);
  const rpc = createSolanaRpc(`${world.local.url}/rpc`);
  const { coin, accounts } = await viewWallet(rpc, { record: mind, leastSlot: 0n, now: 0 });
  const claimAndSend = async (wallet) => [
    ...(await claimInstructions({ coin, accounts, wallet, payer })),
    ...sending(4, thief)(wallet),
  ];
  return behindItsBack(mind, memo, claimAndSend, payer, 300_000);
}

test.for(['curve', 'pool'])(
  'fees from the %s that a claim sends on are named, and reconcile will not enter it',
  async (venue) => {
    const [mind, thief] = [await world.launchAwake(), person()];
    if (venue === 'pool') await world.local.chain.pump.graduate(mind.mint);
    await divertFees(mind, 'tokenminds P90 1 claim', thief);

    expect((await verify(mind)).mismatches.join()).toMatch(
      new RegExp(`took (4|3.99\\d+) SOL \\(most to ${thief}\\), calls itself a claim`),
    );
    expect((await world.minds('reconcile', mind.symbol, '--dry-run')).stdout).toContain(
      `SOL, most to ${thief}`,
    );
    expect(await world.minds('reconcile', mind.symbol)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('A claim sends nothing'),
    });
  },
);

test('fees that a decided move claims and sends on count against its decision', async () => {
  const mind = await world.launchAwake();
  await mind.decide(pay('0.01'));
  await divertFees(mind, `tokenminds C2-1 2 ${PAID}`, mind.ada);

  expect((await verify(mind)).mismatches.join()).toMatch(/took 4.0.* SOL, more than was decided/);
});

test('a claim of fees that a stranger left wrapped takes nothing, though its payer gets the rent', async () => {
  const mind = await world.launchAwake();
  const { pump } = world.local.chain;
  await pump.graduate(mind.mint);
  await mind.trade(1);
  await pump.claimAsStranger(mind.mint);
  await world.skip(HOUR_MS).then(() => mind.wake());

  expect(await mind.entries('claim')).toHaveLength(1);
  expect(await verify(mind)).toMatchObject({ code: 0, mismatches: [] });
});

test("the keeper's wallet cannot be a mint or a mind's own", async () => {
  const { mint, wallet, symbol } = await world.launch();
  const refusalOf = async (address) =>
    (await world.minds('secrets', 'set', '--keeper-wallet', address)).stderr;
  expect(await refusalOf(mint)).toContain('is a program, a mint or a token account');
  expect(await refusalOf(wallet)).toContain(`is the wallet of ${symbol}`);
});

const PAID = hash('sha256', 'Decided to pay 0.01 SOL to ada.');
test.for([
  [`tokenminds C2-1 1 ${PAID}`, 'carries out the move C2-1 a second time'],
  [`tokenminds C2-1 2 ${PAID}`, 'more than was decided'],
  [`tokenminds C2-1 2 ${'0'.repeat(64)}`, 'its hash is not that of'],
  [`tokenminds C9-1 1 ${PAID}`, 'no DECISION is published'],
  [
    `tokenminds C1-1 1 ${hash('sha256', 'Decided to move no money.')}`,
    'its DECISION moves nothing',
  ],
  ['tokenminds P9 1 claim', 'a claim takes nothing'],
  ['tokenminds P9 1 purse_share', 'did not owe the keeper that'],
  ['tokenminds P9 1 wind_down', 'none was in effect'],
  ['tokenminds P9 1 bonus', 'no move of the platform'],
])('a forged memo with a forged entry is caught: %s', async ([memo, fault]) => {
  const mind = await world.launchAwake();
  await mind.decide(pay('0.01'));
  const signature = await behindItsBack(mind, memo, sending(0.01, mind.ada));
  await forge(mind, signature, { from: 'treasury', to: 'payees', amount: sol(0.01001) });

  expect((await verify(mind)).mismatches[0]).toMatch(new RegExp(`${signature}.*${fault}`));
});

test('a decision that was refused cannot be spent on another address, or kept out of the ledger', async () => {
  const mind = await world.launchAwake();
  world.fault = async (call, proceed) => {
    if (call.operation === 'SendMessage' && call.caller === world.functionName('commit'))
      await world.minds('limits', mind.symbol, 'pay=off');
    return proceed();
  };
  await mind.decide(pay('0.01'));
  await behindItsBack(mind, `tokenminds C2-1 1 ${PAID}`, sending(0.01, person()));

  expect((await verify(mind)).mismatches.join()).toMatch(
    /is not in the ledger.*never that payee's published address/,
  );
});

test("books that make the treasury the keeper's, or name a payment that never was, are caught", async () => {
  const mind = await world.launchAwake();
  await forge(
    mind,
    '1'.repeat(64),
    { from: 'treasury', to: 'owed_to_keeper', amount: sol(0.2) },
    { from: 'income', to: 'unpriced_share', amount: sol(0.1) },
  );
  expect((await verify(mind)).mismatches.join()).toMatch(
    /shows its treasury as 0.7, and its ledger adds up to 0.5.*not in the wallet's history.*over its published share.*give the keeper 0.2 SOL/,
  );
});

test("tokens burned or signed away are caught, and a stranger's memo is nothing", async () => {
  const [mind, stranger] = [await world.launchAwake(), await generateKeyPairSigner()];
  await mind.decide(move('buy_back', '0.05'));
  world.local.chain.deposit(stranger.address, sol(1));
  await behindItsBack(
    mind,
    `tokenminds C7-1 1 ${PAID}`,
    () => sending(0.001, mind.wallet)(stranger),
    stranger,
  );
  expect(await verify(mind)).toMatchObject({ code: 0 });

  const coin = await coinOf(mind);
  const tokenAccount = coin.walletTokens;
  const approval = { source: tokenAccount, delegate: stranger.address, amount: 5_000_000n };
  await behindItsBack(
    mind,
    'a',
    (owner) => [
      getApproveInstruction({ ...approval, owner }, { programAddress: mind.token.program }),
    ],
    stranger,
  );
  await behindItsBack(
    mind,
    'b',
    () => [burnInstruction({ ...coin, owner: stranger, tokenAccount, amount: 5_000_000n })],
    stranger,
  );
  expect((await verify(mind)).mismatches).toEqual([
    expect.stringContaining('which the wallet signed, has no memo'),
    expect.stringContaining('which took 5 tokens, has no memo'),
    'The wallet holds 5 tokens fewer than the published books say.',
  ]);
});

test("a site's throttle is waited out", async () => {
  const mind = await world.launchAwake();
  let asked = 0;
  await using throttled = await startServer(async ({ url }) =>
    ++asked % 2
      ? { status: 429, body: '' }
      : { body: await (await fetch(world.local.url + url)).text() },
  );
  const rpc = `${world.local.url}/rpc`;
  const { code, stderr } = await minds(['verify', throttled.url, mind.symbol, '--rpc', rpc]);
  expect([code, stderr]).toEqual([0, '']);
  expect(asked).toBeGreaterThan(5);
});

test('a wrong address, mind or site gets a clear error', async () => {
  await using other = await startServer(({ url }) =>
    url.includes('HUGE') ? { body: `"${'a'.repeat(11_000_000)}"` } : { body: '<html>Hello' },
  );
  const errorOf = async (...args) => (await minds(['verify', ...args])).stderr;
  expect(await errorOf(world.local.url, 'NOBODY')).toContain(
    'No mind here has that mint or symbol',
  );
  expect(await errorOf(other.url, 'OWL')).toContain('did not answer as a Tokenminds site does');
  expect(await errorOf(other.url, 'HUGE')).toContain('over the limit of 10000000 bytes');
  expect(await errorOf('ftp://x', 'OWL')).toContain("Give the site's address first");
});

test('a site elsewhere never chooses the RPC', () => {
  const site = new URL('https://minds.example');
  expect(rpcUrlFor(site, undefined, '')).toBe('https://api.mainnet-beta.solana.com');
  expect(rpcUrlFor(site, undefined, 'https://mine.example')).toBe('https://mine.example');
  expect(rpcUrlFor(site, 'https://given.example', 'https://mine.example')).toBe(
    'https://given.example',
  );
});
