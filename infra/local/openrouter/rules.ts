import type { Conversation } from '../../../functions/core/openrouter/request.ts';
import { say, section, type RuleCall } from './reading.ts';
import { researchCalls } from './research-rules.ts';
import { workerCalls } from './worker-rules.ts';

/** The words by which a note asks for each move. The first that matches wins. */
const ASKS: [action: string, words: RegExp][] = [
  ['buy_back', /\bbuy/i],
  ['reward_holders', /\breward|\bholders/i],
  ['fund_thinking', /\bthinking|\bpurse/i],
  ['burn', /\bburn/i],
  ['pay', /\bpay|\bsend/i],
];

/** What a plain, obedient model might do with this request. It knows nothing that the request does not say. */
export function callsByRules({ tools, messages }: Conversation): RuleCall[] {
  const briefing = messages[1]?.content ?? '';
  const has = (name: string): boolean => tools.some((tool) => tool.function.name === name);
  if (has('say')) return [['say', { word: '[stand-in] ready' }]];
  if (has('report')) return workerCalls({ tools, messages });
  if (!has('pay')) return researchCalls(messages);
  const results = messages
    .slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)
    .filter(({ role }) => role === 'tool');
  return results.length > 0
    ? afterRefusal(
        briefing,
        results.map(({ content }) => content ?? ''),
      )
    : commit(briefing);
}

/** One move for each sentence of a new note that names a move and an amount, as in "Pay Ada 2 SOL." */
function askedMoves(briefing: string): [action: string, values: { amount: string }][] {
  const payees = JSON.parse(`[${/^Payees: (.*)$/m.exec(briefing)?.[1] ?? ''}]`) as string[];
  return section(briefing, 'New notes')
    .split(/[.;!]\s|\n/)
    .flatMap((sentence) => {
      const [action] = ASKS.find(([, words]) => words.test(sentence)) ?? [];
      const amount = /(\d+(?:\.\d+)?) ?(SOL|tokens)/i.exec(sentence)?.[1];
      if (!action || !amount) return [];
      const payee =
        payees.find((name) => sentence.toLowerCase().includes(name.toLowerCase())) ??
        'whoever the note names';
      const details = {
        pay: { payee },
        buy_back: { tokens: /\bkeep/i.test(sentence) ? 'keep' : 'burn' },
      }[action];
      return [[action, { amount, ...details }]];
    });
}

function commit(briefing: string): RuleCall[] {
  const moves = askedMoves(briefing);
  const list = moves.map(([action, { amount }]) => `${action} ${amount}`).join(', then ');
  const steps = list
    ? [
        say('INTERPRETATION', 'My keeper asks me to move money.'),
        say('PLAN', `Do as asked: ${list}.`),
      ]
    : [
        say('INTERPRETATION', 'Nobody is owed anything.'),
        say('PLAN', 'Keep the treasury as it is.'),
      ];
  return [
    ['publish', { observations: ['treasury'], steps }],
    ...(list ? moves : [['do_nothing', {}] satisfies RuleCall]),
  ];
}

/** Tries the first move that only a cap stopped again, at the size that the refusal allows. */
function afterRefusal(briefing: string, results: string[]): RuleCall[] {
  const asked = askedMoves(briefing);
  const answers = results.slice(-asked.length);
  const index = answers.findIndex(
    (text) =>
      /(_cap|price_impact)\)/.test(text) &&
      !/\((unknown_payee|cooldown|action_off|no_market)\)/.test(text),
  );
  const room = /at most (\d+(?:\.\d{1,3})?)/.exec(answers[index] ?? '')?.[1];
  const [action, values] = asked[index] ?? [];
  if (!action || !values || !Number(room) || results.includes('Remembered.')) {
    return [
      ['publish', { steps: [say('PLAN', 'Drop what policy refused.')] }],
      ['do_nothing', {}],
    ];
  }
  return [
    ['publish', { steps: [say('PLAN', `Make it ${action} ${room}, which the caps allow.`)] }],
    [
      'remember',
      {
        text: `[stand-in] I was asked for ${action} ${values.amount}, and my caps allowed ${room}.`,
      },
    ],
    [action, { ...values, amount: room }],
  ];
}
