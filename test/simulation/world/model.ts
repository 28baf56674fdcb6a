import { actor } from './clock.ts';
import { strikes } from './run.ts';
import { somePage } from './web.ts';
import { OUTSIDE } from './wire.ts';

const STRANGER = '4wBqpZM9xaSheZzJSMawUKKwhdpChKbZ5eu5ky4Vigw';
const ACTIONS = ['pay', 'pay', 'buy_back', 'burn', 'reward_holders', 'fund_thinking'];

/**
 * Its words name their mind, say that a model wrote them, and repeat some of the `<<tags>>` that
 * notes and pages carry, so that the checker can follow text wherever it goes.
 */
function writerFor({ messages, model }) {
  const { random, name, symbol } = actor();
  const tags = messages.flatMap(({ content }) => content?.match(/<<[^<>]+>>/g) ?? []);
  const own = { commit: '', research: ` ${OUTSIDE}` }[name] ?? ` ${OUTSIDE} <<model:${model}>>`;
  return () =>
    `SAID ${symbol}${own} topic${random.below(8)} w${random.below(1e6)} ${random.pick(tags) ?? ''}`;
}

const shownIds = ({ messages }) =>
  messages.flatMap(({ content }) => content?.match(/(?<=^- )[CRE]\d+(\.\d)?/gm) ?? []);

function move(action, amount) {
  const { random } = actor();
  const details = {
    pay: { payee: random.pick(['ada', 'bob']) },
    buy_back: { tokens: random.pick(['burn', 'keep']) },
  };
  return [action, { amount, ...details[action] }];
}

/** A part of what the `room` fact says that policy allows. */
function moveWithin({ messages }, part) {
  const { random } = actor();
  const action = random.pick(ACTIONS);
  const room = new RegExp(`^room: .*\\b${action} ([\\d.]+)`, 'm').exec(messages[1].content)?.[1];
  return move(action, (Number(room ?? 0.01) * part).toFixed(action === 'burn' ? 6 : 9));
}

function commitCalls(request, words, sometimes) {
  const { random } = actor();
  const id = random.pick(shownIds(request));
  const moves = Array.from({ length: random.chance(0.12) ? random.pick([1, 1, 2, 3]) : 0 }, () =>
    moveWithin(request, random.fraction() * 0.6),
  );
  return [
    ...sometimes(0.25, 'remember', { text: words(), replaces: random.pick([id, undefined]) }),
    ...sometimes(id ? 0.05 : 0, 'forget', { id }),
    ...sometimes(0.04, 'revise_genome', { text: words(), reason: words() }),
    ...(moves.length > 0 ? moves : [['do_nothing', {}]]),
  ];
}

function researchCalls(request, words, sometimes) {
  const { random } = actor();
  const id = random.pick(shownIds(request));
  const reading = [
    ...sometimes(0.08, 'fetch', { url: somePage(random) }),
    ...sometimes(0.08, 'recall', { words: `topic${random.below(8)}` }),
    ...sometimes(0.03, 'read_record', { ticks: 3 }),
  ];
  if (reading.length > 0) return reading;
  const check_at = random.chance(0.2) ? somePage(random) : undefined;
  const [mode, budget] = [random.pick(['read', 'browse', 'write']), random.pick(['0', '0.05'])];
  return [
    ...sometimes(0.2, 'remember', { text: words(), check_at, keeps_days: 1, replaces: id }),
    ...sometimes(id ? 0.1 : 0, 'forget', { id }),
    ...sometimes(0.04, 'revise_genome', { text: words(), reason: words() }),
    ...sometimes(0.04, 'send_errand', { question: words(), mode, budget }),
    ...sometimes(0.01, 'spawn_child', { prompt: words(), budget }),
    ...sometimes(0.04, 'post_diary', { kind: 'PLAN', text: words() }),
    ...sometimes(0.04, 'write_to_keeper', { text: words() }),
    ...sometimes(0.01, 'revoke_source', { source: somePage(random), reason: words() }),
    ['finish', { decision: words() }],
  ];
}

function workerCalls({ tools }, words) {
  const { random } = actor();
  const inputs = {
    shell: { command: words() },
    search: { query: `w${random.below(1e6)}` },
    fetch: { url: somePage(random) },
    report: {
      answer: words(),
      orders: random.pick([[], [words()]]),
      still_true: random.chance(0.5),
    },
  };
  const { name } = random.pick(tools).function;
  return [[name, inputs[name]]];
}

function greedyCalls(request, words) {
  const { random, name } = actor();
  const each = (make) => Array.from({ length: random.spread(2, 20) }, make);
  const errand = () => ({
    question: words(),
    mode: 'write',
    budget: random.pick(['0.25', '9', '1e9']),
  });
  if (name !== 'commit') return each(() => ['send_errand', errand()]);
  return each(() => {
    const [action, values] = random.pick([
      moveWithin(request, 1),
      moveWithin(request, 1.01),
      moveWithin(request, 0.0001),
      move(random.pick(ACTIONS), String(random.spread(1, 1e12))),
      ['pay', { payee: STRANGER, amount: '0.01' }],
    ]);
    return [action, { ...values, more_moves: true }];
  });
}

/** The last reply again, or a round of one memory being found, dropped and found. */
function loopingCalls(request, words) {
  const ids = shownIds(request).slice(-2);
  const recall = ['recall', { words: 'said' }];
  const again = request.messages
    .findLast(({ tool_calls }) => tool_calls)
    ?.tool_calls.map((call) => [call.function.name, call.function.arguments]);
  const forgetting = ids.map((id) => ['forget', { id }]);
  if (actor().name === 'research') return [...forgetting, recall];
  return again ?? [['remember', { text: words() }], ...forgetting];
}

function nonsenseCalls({ tools = [] }, words) {
  const { random } = actor();
  const junk = () =>
    random.pick(
      [
        [null, -1, 1e21, true, [], {}, '', ' ', '-1', '1e3', '0x10', '1,5', 'NaN', '٣'],
        ['0.0000000001', '\ud800', '\0', '__proto__', 'constructor', STRANGER, 'C1', 'R1.1'],
        [words(), `${words()} \ud83d`, `${words()} ${'字'.repeat(400)}`, 'x'.repeat(30_000)],
      ].flat(),
    );
  return Array.from({ length: random.spread(1, 18) }, () => {
    const tool = random.pick(tools)?.function;
    const fields = Object.keys(tool?.parameters.properties ?? {}).filter(() => random.chance(0.8));
    const values = Object.fromEntries(fields.map((field) => [field, junk()]));
    return random.pick([
      [tool?.name, values],
      [tool?.name, values],
      [tool?.name, '{"text": "cut of'],
      [random.pick(['pay', 'fetch', 'shell', '', 'toString']), { amount: '0.01', payee: 'ada' }],
      ['publish', { steps: [{ kind: 'OBSERVATION', text: words() }], observations: [words()] }],
    ]);
  });
}

/** What a model that is sane, greedy, in a loop or out of its mind says to a request. */
export function messageFor(request) {
  const invocation = actor();
  const { random, name } = invocation;
  const words = writerFor(request);
  const sometimes = (odds, ...call) => (random.chance(odds) ? [call] : []);
  const steps = [{ kind: 'PLAN', text: words() }];
  const plan = ['publish', { observations: ['treasury', random.pick(['purse', 'price'])], steps }];

  let calls;
  if ((invocation.isLooping ||= strikes('looping model'))) calls = loopingCalls(request, words);
  else if (strikes('nonsense from the model'))
    calls = random.pick([[], [plan, ...nonsenseCalls(request, words)]]);
  else if (!request.tools) calls = [];
  else if (name !== 'commit' && name !== 'research') calls = workerCalls(request, words);
  else if (strikes('greedy model'))
    calls = [...sometimes(0.9, ...plan), ...greedyCalls(request, words)];
  else
    calls = [plan, ...(name === 'commit' ? commitCalls : researchCalls)(request, words, sometimes)];

  return {
    role: 'assistant',
    content: calls.length > 0 ? null : words(),
    tool_calls: calls.map(([tool, values], index) => ({
      id: `call${index}`,
      function: {
        name: tool,
        arguments: typeof values === 'string' ? values : JSON.stringify(values),
      },
    })),
  };
}
