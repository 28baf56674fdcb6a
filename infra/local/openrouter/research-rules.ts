import type { Message } from '../../../functions/core/openrouter/request.ts';
import { ADDRESS, marked, PRICE, say, section, type RuleCall } from './reading.ts';

/** On waking it takes stock. After that it retells reports, and corrects a belief that one contradicts. */
export function researchCalls(messages: Message[]): RuleCall[] {
  const persona = messages[0]?.content?.split('# Your persona\n')[1] ?? '';
  const briefing = messages[1]?.content ?? '';
  const reports = section(briefing, 'New reports');
  const answer = /\): "(?:\[stand-in\] )?(.*?)\\n/.exec(reports)?.[1]?.slice(0, 400);
  const doubted = /^It contradicts.*\n- (\S+)/m.exec(reports)?.[1];
  const income = /^income: .* (\S+) SOL/m.exec(briefing)?.[1] ?? 'no';
  const hasJustWoken = briefing.includes('income woke the mind');

  const steps = [
    say(
      'INTERPRETATION',
      answer ? `An errand says: ${answer}` : `Trading has brought in ${income} SOL.`,
    ),
    ...(hasJustWoken
      ? [
          say('DOUBT', 'One burst of trading is not yet a trend.'),
          say('PLAN', 'Find out what my thinking costs.'),
        ]
      : []),
  ];
  const observations = ['income', 'purse'].filter((id) => briefing.includes(`\n${id}: `));
  return [
    ['publish', { observations, steps }],
    ['remember', { text: marked(`Trading had brought in ${income} SOL when I last looked.`) }],
    ...(hasJustWoken ? firstCalls(persona, income) : []),
    ...(answer && doubted ? corrections(answer, doubted) : []),
    ...(answer && !doubted && /\b(propose|should)\b/i.test(answer)
      ? [['write_to_keeper', { text: marked(`An errand says: ${answer}`) }] satisfies RuleCall]
      : []),
    ['finish', { decision: marked('Keep watching.') }],
  ];
}

/** A sentence of the persona with a price and an address becomes a belief. */
function firstCalls(persona: string, income: string): RuleCall[] {
  const claim = persona
    .split(/(?<=\.)\s/)
    .find((sentence) => PRICE.test(sentence) && ADDRESS.test(sentence));
  const belief: RuleCall[] = claim
    ? [['remember', { text: marked(claim).slice(0, 500), check_at: ADDRESS.exec(claim)?.[0] }]]
    : [];
  return [
    ...belief,
    [
      'post_diary',
      { kind: 'INTERPRETATION', text: marked(`I woke today, on ${income} SOL of fees.`) },
    ],
    ['send_errand', { question: 'What have my ticks cost so far?' }],
  ];
}

function corrections(answer: string, replaces: string): RuleCall[] {
  return [
    ['remember', { text: marked(answer), replaces }],
    [
      'revise_genome',
      {
        text: marked(`My persona is out of date. Go by this: ${answer}`),
        reason: marked('A check at the source contradicted me.'),
        kind: 'INTERPRETATION',
      },
    ],
  ];
}
