import { expect, test } from 'vitest';
import { TOKEN_PROGRAM } from '../../functions/core/chain/token.ts';
import { coinOf } from '../../functions/core/chain/wallet-view.ts';
import { NO_ANSWER } from '../../infra/local/call.ts';
import { person } from '../support/chain.ts';
import { move, reply } from '../support/model.ts';
import { hasRecordings, recording } from '../support/recordings.ts';
import { scratchFile } from '../support/scratch.ts';
import { MODEL, useWorld } from '../support/world.ts';

const world = useWorld();
const file = (symbol, more = {}) =>
  scratchFile(JSON.stringify({ name: symbol, symbol, model: MODEL, persona: 'Plain.', ...more }));
const symbols = async () =>
  (await world.minds('list', '--json')).json().map(({ symbol }) => symbol);
const URI = { uri: 'https://example.com/token.json' };

test.for(['TransactWriteItems', 'CreateSchedule', 'sendTransaction'])(
  'a launch that is cut off after %s leaves no token without its mind, and makes one token when run again',
  async (operation) => {
    const path = file(operation.slice(0, 8));
    const { mint } = (await world.minds('launch', path, '--dry-run', '--json')).json();
    const landed = world.local.chain.landed.size;
    let isCutOff = false;
    world.fault = async (call, proceed) => {
      if (!isCutOff) {
        const answer = await proceed();
        if (call.operation !== operation) return answer;
      }
      isCutOff = true;
      return NO_ANSWER;
    };
    expect((await world.minds('launch', path)).code).toBe(1);
    world.fault = undefined;
    expect(await symbols()).toContain(operation.slice(0, 8));

    expect((await world.minds('launch', path, '--json')).json()).toMatchObject({
      mint,
      created: false,
    });
    expect(world.local.chain.account(mint)).toBeDefined();
    expect(world.local.chain.landed.size).toBe(landed + 1);
  },
);

test('on a stack it needs metadata, tries the model, shows what is permanent, and asks', async () => {
  world.model.trial = (request) => reply(request, [['say', { word: 'ready' }]], { cost: 0.0004 });
  const path = file('REAL', URI);
  expect((await world.onStack(['launch', file('REAL'), '--yes'])).stderr).toContain('needs `uri`');
  expect((await world.onStack(['launch', path])).stderr).toContain('Give --yes');
  expect((await world.onStack(['launch', path, '--dry-run'])).stderr).toMatch(
    /never be changed[^]*token\.json[^]*claude-haiku[^]*every 15 minutes[^]*\$0\.0004/,
  );
  expect(await symbols()).not.toContain('REAL');

  expect((await world.onStack(['launch', path, '--yes', '--json'])).json()).toMatchObject({
    created: true,
  });
});

test.for([
  [{ payees: { ada: '11111111111111111111111111111111' } }, "Give a wallet's"],
  [{ thinking: { tickCeiling: '$0.001' } }, 'Make tickCeiling at least'],
])('%j could never work, and is refused', async ([settings, cause]) => {
  expect((await world.minds('launch', file('BAD', settings))).stderr).toContain(cause);
});

test('a model that does not call its tool gets no mind', async () => {
  world.model.trial = (request) => reply(request, [], { message: { content: 'ready' } });
  expect((await world.onStack(['launch', file('MUTE', URI), '--yes'])).stderr).toContain(
    'did not call the tool',
  );
  expect(await symbols()).not.toContain('MUTE');
});

test('a mind can be bound to an existing mint, which never gets a second', async () => {
  const mint = person();
  await world.local.chain.makeMint(mint, { tokenProgram: TOKEN_PROGRAM, decimals: 9 }, []);
  const mind = await world.launchAwake({ mint });

  expect(await mind.status()).toMatchObject({ mint, state: 'awake' });
  expect((await mind.decide(move('buy_back', '0.01')))[1].codes).toEqual(['no_market']);
  expect((await world.minds('launch', file('SECOND', { mint }))).stderr).toContain(
    'already has a mind',
  );
  expect((await world.minds('launch', file('NONE', { mint: person() }))).stderr).toContain(
    'no token with the mint',
  );
});

test.skipIf(!hasRecordings)('a recorded mayhem coin is refused with the reason', async () => {
  const { owner, data } = recording('solana/mainnet/accounts.json').curveMayhem;
  const mint = person();
  await world.local.chain.makeMint(mint, { tokenProgram: TOKEN_PROGRAM, decimals: 6 }, []);
  const { curve } = await coinOf({ mint, wallet: mint, token: { program: TOKEN_PROGRAM } });
  world.local.chain.setAccount(curve, {
    owner,
    lamports: 10_000_000n,
    data: Buffer.from(data, 'base64'),
  });

  expect((await world.minds('launch', file('WILD', { mint }))).stderr).toMatch(
    /cannot have a mind: it is (in mayhem mode|not paired with SOL)/,
  );
});

test("`secrets set` takes the RPC and the keeper's wallet, and prints the fee payer", async () => {
  const keeper = person();
  const set = await world.onStack(['secrets', 'set', '--keeper-wallet', keeper], {
    SOLANA_RPC_URL: `${world.local.url}/rpc`,
  });
  expect(set.stdout).toContain(`The fee payer ${world.feePayer} holds`);
  expect(
    (await world.onStack(['secrets', 'set'], { SOLANA_RPC_URL: `${world.local.url}/wrong` }))
      .stderr,
  ).toContain('does not answer');

  await world.skip(6 * 60_000);
  await world.launchAwake();
  expect(world.balance(keeper)).toBe(300_000_000n);
});
