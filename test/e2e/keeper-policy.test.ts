import { expect, test } from 'vitest';
import { program } from '../../infra/cli/program.ts';
import { synthesize } from '../../infra/local/synthesize.ts';
import { readTemplate } from '../../infra/local/template.ts';
import { iamCheck, policiesOf, requestsOf } from '../support/iam.ts';
import { reply } from '../support/model.ts';
import { scratchFile } from '../support/scratch.ts';
import { MODEL, newAddress, useWorld } from '../support/world.ts';

const world = useWorld();
const template = readTemplate(await synthesize(), '', '');
const refusedIn = iamCheck(template);

/** These reach no stack, or need an administrator. */
const OTHERS = /^(dev|init|sim|catalog|verify|restore)\b/;
const namesUnder = ({ commands }) =>
  commands.flatMap((each) =>
    each.commands.length > 0
      ? namesUnder(each).map((name) => `${each.name()} ${name}`)
      : each.name(),
  );

test("the keeper's policy allows every call of every command, and no action beyond them", async () => {
  world.model.trial = (request) => reply(request, [['say', { word: 'ready' }]]);
  const mind = await world.launchAwake();
  await world.local.sqs.request('SendMessage', {
    QueueUrl: world.platform.outputs.operations.queues.settle.deadLettersUrl,
    MessageBody: JSON.stringify({ job: 'settle', mint: mind.mint }),
    MessageGroupId: `${mind.mint}/settle`,
    MessageDeduplicationId: 'one',
  });
  const file = {
    name: 'New',
    symbol: 'NEW',
    model: MODEL,
    persona: 'Hi.',
    uri: 'https://a.example/',
  };
  const { symbol } = mind;
  const commands = [
    `secrets set --keeper-wallet ${newAddress()} --alarm-email ada@example.com --search none`,
    `launch ${scratchFile(JSON.stringify(file), 'mind.json')} --yes`,
    'doctor',
    'list',
    'audit',
    `fund ${symbol} 5`,
    `note ${symbol} Hello`,
    `wake ${symbol} --wait`,
    ...['read', 'browse', 'write'].map((mode) => `errand ${symbol} Why? --mode ${mode} --wait`),
    `limits ${symbol} move=5%`,
    ...['status', 'feed', 'ledger', 'inbox', 'diary', 'genome', 'errands', 'memory list'].map(
      (name) => `${name} ${symbol}`,
    ),
    `memory why note:1 --mind ${symbol}`,
    ...['revoke', 'restore'].flatMap((verb) => [
      `memory ${verb} example.com`,
      `memory ${verb} example.org --mind ${symbol}`,
    ]),
    'pause --all',
    `wind-down ${symbol}`,
    `resume ${symbol}`,
    'resume --all',
    'reconcile --all',
    'dead-letters list',
    'dead-letters retry',
  ];
  const untried = namesUnder(program).filter(
    (name) => !OTHERS.test(name) && !commands.some((each) => `${each} `.startsWith(`${name} `)),
  );
  expect(untried).toEqual([]);

  world.calls.length = 0;
  for (const command of commands) {
    const { code, stderr } = await world.onStack(command.split(' '));
    // Doctor fails until the alarm's address is confirmed.
    expect(code, `${command}: ${stderr}`).toBe(command === 'doctor' ? 1 : 0);
  }
  const calls = world.calls.filter(({ caller }) => caller === 'keeper');
  expect(calls.flatMap(refusedIn)).toEqual([]);
  const used = calls.flatMap((call) => requestsOf(template, call)).map(({ action }) => action);
  const [{ policy }] = policiesOf(template, 'keeper').policies;
  expect(new Set(policy.Statement.flatMap(({ Action }) => Action))).toEqual(new Set(used));
}, 600_000);

test('neither the keeper nor any function can write the seed, and only settle can read it', () => {
  const { arn } = template
    .resources('AWS::SecretsManager::Secret')
    .find(({ name }) => name.includes('seed'));
  const callers = [
    'keeper',
    ...template.resources('AWS::Lambda::Function').map(({ name }) => name),
  ];
  const allowed = (operation) =>
    callers.filter(
      (caller) =>
        refusedIn({ caller, service: 'secretsmanager', operation, input: { SecretId: arn } })
          .length === 0,
    );
  expect(allowed('GetSecretValue')).toEqual([world.functionName('settle')]);
  expect(['PutSecretValue', 'UpdateSecret', 'DeleteSecret'].flatMap(allowed)).toEqual([]);
});
