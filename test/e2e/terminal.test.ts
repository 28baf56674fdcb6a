import { expect, test } from 'vitest';
import { postEntry } from '../../functions/core/books/ledger.ts';
import { finish } from '../support/model.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const TEXT = 'a\u001b]0;b\u0007\u009b2J\u202e\r\nforged';
const CONTROL = /[^\P{Cc}\n]|\u202e/u;

test('no text of a mind, a worker, a token or a keeper drives the terminal or poses as a line', async () => {
  const writes = [
    ['remember', { text: TEXT }],
    ['post_diary', { kind: 'PLAN', text: TEXT }],
    ['write_to_keeper', { text: TEXT }],
    ['revise_genome', { text: TEXT, reason: TEXT }],
    finish(TEXT),
  ];
  const mind = await world.launch(
    { name: 'Owl\u202e', symbol: 'O\u202eL', payees: { 'ada\u202e': world.keeperWallet } },
    { research: () => writes },
  );
  world.model.worker = ({ messages }) =>
    messages.some(({ role }) => role === 'assistant')
      ? [['report', { answer: TEXT, unknowns: [TEXT] }]]
      : [[TEXT, TEXT]];
  mind.earn(1);

  const { mint } = mind;
  for (const args of [
    ['note', mint, TEXT],
    ['wake', mint, '--wait'],
    ['errand', mint, TEXT, '--wait'],
    ['errands', mint, 'E1'],
    ['errands', mint, 'E1', '--json'],
    ['memory', 'list', mint],
    ['memory', 'why', 'R1.1', '--mind', mint],
    ['list'],
    ...['feed', 'diary', 'inbox', 'genome', 'status', 'limits', 'audit', 'pause'].map((name) => [
      name,
      mint,
    ]),
  ]) {
    const { code, stdout, stderr } = await world.minds(...args);
    expect([code, stdout], `${args[0]}: ${stderr}`).toEqual([
      0,
      expect.stringContaining('\\u202e'),
    ]);
    expect(stdout + stderr, args[0]).not.toMatch(CONTROL);
    expect(stdout + stderr, args[0]).not.toMatch(/^forged/m);
  }

  const failed = await world.minds('status', TEXT, '--json');
  expect(failed.json().error).toContain(TEXT);
  expect(failed.stdout + failed.stderr).not.toMatch(CONTROL);
}, 300_000);

test('no cell of a ledger is a formula to a spreadsheet', async () => {
  const mind = await world.launch();
  await mind.store.transact(async (transaction) =>
    postEntry(transaction, 'settle', 'treasury', {
      key: '+1',
      at: 0,
      kind: 'income',
      transfers: [{ from: 'income', to: 'treasury', amount: 1n }],
      tick: '@A1',
      signature: '=SUM(1,2)',
    }),
  );

  expect((await world.minds('ledger', mind.mint, '--csv')).stdout.split('\n')[1]).toBe(
    `1970-01-01T00:00:00.000Z,'+1,income,income,treasury,0.000000001,SOL,'@A1,"'=SUM(1,2)"`,
  );
});
