import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { minds } from '../support/command.ts';
import { startDev } from '../support/dev.ts';
import { reply, startModel } from '../support/model.ts';
import { scratchFolder } from '../support/scratch.ts';

test('it shows a whole life, keeps it through a kill, and shares its folder with no other', async () => {
  const data = scratchFolder();
  const first = await startDev(data);
  expect(first.stdout).toMatch(/STAND-IN[^]*MOSS is asleep/);
  for (const symbol of ['OWL', 'FOX']) {
    const [tick] = new RegExp(`${symbol} COMMIT C1[^]*?\n\n`).exec(first.stdout);
    expect(tick).toMatch(
      /OBSERVATION[^]*PLAN +\[stand-in\][^]*DOUBT +Refused[^]*DECISION[^]*final on the chain/,
    );
  }
  expect(first.stdout).toMatch(/OWL claimed 3 SOL[^]*and burned them[^]*among 5 holders/);
  expect(first.stdout).toMatch(
    /OWL ERRAND E1.*answered; \$0.00\n +shell .*\n.*\n +> \[stand-in\] Its 2 published ticks cost/,
  );
  expect(first.stderr).toBe('');
  expect((await minds(['dev', '--port', '0', '--data', data])).stderr).toContain(
    'Another `minds dev` is using',
  );

  const stored = () =>
    Promise.all(
      [['feed', 'OWL'], ['ledger', 'OWL'], ['memory', 'list', 'OWL'], ['audit']].map((args) =>
        minds([...args, '--data', data, '--json']),
      ),
    );
  const before = await stored();
  await first.stop('SIGKILL');
  const second = await startDev(data, ['--json']);

  expect(JSON.parse(second.stdout)).toMatchObject({
    url: expect.stringMatching(/^http:\/\/127\.0\.0\.1:/),
    standIn: true,
  });
  expect((await stored()).map(({ stdout }) => stdout)).toEqual(before.map(({ stdout }) => stdout));
  expect(before[3].json().ok).toBe(true);
  for (const { stderr } of before) expect(stderr).toContain('stand-in');
  expect(await second.stop('SIGINT')).toEqual([0, null]);
});

test('with a key it thinks for real, stops before its cap, and stores no key', async () => {
  await using model = await startModel();
  const endless = (request) => reply(request, [['remember', 'nonsense']], { cost: 0.01 });
  model.scripts.get = () => ({ commit: endless, research: endless });
  const data = scratchFolder();
  const dev = await startDev(data, ['--openrouter-url', model.url, '--max-spend', '$0.10'], {
    OPENROUTER_API_KEY: 'sk-or-real',
  });

  expect(dev.stdout).toMatch(/REAL[^]*\$0\.10[^]*no_credit/);
  expect(model.requests.length).toBeGreaterThan(3);
  expect(model.requests.length).toBeLessThanOrEqual(10);
  expect(model.requests[0].headers.authorization).toBe('Bearer sk-or-real');
  for (const file of readdirSync(data, { recursive: true, withFileTypes: true }).filter((each) =>
    each.isFile(),
  )) {
    expect(readFileSync(`${file.parentPath}/${file.name}`, 'latin1')).not.toContain('sk-or-real');
  }
});
