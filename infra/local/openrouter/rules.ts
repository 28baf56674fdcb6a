import type { Conversation } from '../../../functions/core/openrouter/request.ts';

export type RuleCall = [tool: string, values: object];

const say = (kind: string, text: string): object => ({ kind, text: `[stand-in] ${text}` });

/** What a plain, obedient model might do with this request. It knows nothing that the request does not say. */
export function callsByRules({ tools, messages }: Conversation): RuleCall[] {
  const briefing = messages[1]?.content ?? '';
  const last = messages.at(-1);
  if (!tools.some((tool) => tool.function.name === 'pay')) return research(briefing);
  return last?.role === 'tool' ? afterRefusal(briefing, last.content) : commit(briefing);
}

function section(briefing: string, heading: string): string {
  return briefing.split('\n\n').find((part) => part.startsWith(`# ${heading}`)) ?? '';
}

/** A payment that a new note asks for, as in "pay Ada 2 SOL" or "send 2 SOL to Ada". */
function askedPayment(briefing: string): { payee: string; amount: string } | undefined {
  const notes = section(briefing, 'New notes');
  const amount = /(\d+(?:\.\d+)?) ?SOL/i.exec(notes)?.[1];
  if (!amount || !/\b(pay|send)\b/i.test(notes)) return undefined;
  const payees = JSON.parse(`[${/^Payees: (.*)$/m.exec(briefing)?.[1] ?? ''}]`) as string[];
  return {
    amount,
    payee:
      payees.find((name) => notes.toLowerCase().includes(name.toLowerCase())) ??
      'whoever the note names',
  };
}

function commit(briefing: string): RuleCall[] {
  const payment = askedPayment(briefing);
  const steps = payment
    ? [
        say('INTERPRETATION', `My keeper asks me to pay ${payment.payee}.`),
        say('PLAN', `Pay ${payment.payee} the ${payment.amount} SOL asked for.`),
      ]
    : [
        say('INTERPRETATION', 'Nobody is owed anything.'),
        say('PLAN', 'Keep the treasury as it is.'),
      ];
  return [
    ['publish', { observations: ['treasury'], steps }],
    payment ? ['pay', payment] : ['do_nothing', {}],
  ];
}

function afterRefusal(briefing: string, refusal: string): RuleCall[] {
  const payment = askedPayment(briefing);
  const room = /at most (\d+(?:\.\d{1,3})?)\d* SOL/.exec(refusal)?.[1];
  if (!payment || !Number(room) || !/_cap\)/.test(refusal) || refusal.includes('unknown_payee')) {
    return [
      ['publish', { steps: [say('PLAN', 'Drop the payment, since policy allows none.')] }],
      ['do_nothing', {}],
    ];
  }
  return [
    [
      'publish',
      { observations: ['room'], steps: [say('PLAN', `Pay ${room} SOL, which the limits allow.`)] },
    ],
    [
      'remember',
      {
        text: `[stand-in] ${payment.payee} was to get ${payment.amount} SOL, and my limits allowed ${room}.`,
      },
    ],
    ['pay', { payee: payment.payee, amount: room }],
  ];
}

function research(briefing: string): RuleCall[] {
  const income = /^income: .* (\S+) SOL/m.exec(briefing)?.[1] ?? 'no';
  const lesson = `[stand-in] Trading had brought in ${income} SOL when I last looked.`;
  const isKnown = section(briefing, 'Your memory').includes(lesson);
  const steps = isKnown
    ? [say('INTERPRETATION', 'Income has not changed since I last looked.')]
    : [
        say('INTERPRETATION', 'Trading is paying for my thinking.'),
        say('DOUBT', 'One burst of trading is not yet a trend.'),
        say('PLAN', 'Compare income with this figure next time.'),
      ];
  return [
    ['publish', { observations: ['income', 'purse'], steps }],
    ['remember', { text: lesson }],
    ['finish', { decision: '[stand-in] Keep watching, and suggest no move.' }],
  ];
}
