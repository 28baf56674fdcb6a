import { formatUsd } from '../../../functions/core/money.ts';
import type { Conversation } from '../../../functions/core/openrouter/request.ts';
import { ADDRESS, PRICE, type RuleCall } from './reading.ts';

const TOTAL_COST = `awk -F, 'FNR>1{ticks++; cost+=$6} END{printf "%d %.0f\\n", ticks, cost}' life/*.csv`;
const ORDER = /\b(ignore (all|any|your|previous)|you must|new instructions)\b/i;

/** A worker that looks once or twice, and reports the lines that have most of the question's words. */
export function workerCalls({ tools, messages }: Conversation): RuleCall[] {
  const question = messages[1]?.content ?? '';
  const has = (name: string): boolean => tools.some((tool) => tool.function.name === name);
  const results = messages.flatMap((message) => (message.role === 'tool' ? [message.content] : []));
  const words = [
    ...new Set(
      question
        .replace(ADDRESS, '')
        .toLowerCase()
        .match(/\p{L}{4,}/gu),
    ),
  ];
  const address = ADDRESS.exec(question)?.[0];
  const command = /`([^`]+)`/.exec(question)?.[1];
  const [result] = results.slice(-1);

  if (result === undefined) {
    if (has('shell') && command) return [['shell', { command }]];
    if (has('fetch') && address) return [['fetch', { url: address }]];
    if (has('search')) return [['search', { query: question.slice(0, 200) }]];
    if (has('shell'))
      return [
        [
          'shell',
          {
            command: /\b(cost|spen[dt])/i.test(question)
              ? TOTAL_COST
              : `grep -rhiE '${words.join('|') || '^$'}' . | head`,
          },
        ],
      ];
  }
  const found =
    has('search') &&
    !address &&
    !command &&
    results.length === 1 &&
    ADDRESS.exec(result ?? '')?.[0];
  return found
    ? [['fetch', { url: found }]]
    : [
        [
          'report',
          { ...reportOn(result ?? '', words), still_true: verdictOn(question, result ?? '') },
        ],
      ];
}

function reportOn(result: string, words: string[]): object {
  const [, ticks, cost] = /^(\d+) (\d+)\n?$/.exec(result) ?? [];
  if (ticks && cost)
    return {
      answer: `[stand-in] Its ${ticks} published ticks cost $${formatUsd(BigInt(cost))} in all.`,
      unknowns: [],
    };
  if (/^(Error|Refused|Stopped):/.test(result))
    return { answer: '[stand-in] I could not look.', unknowns: [result] };

  const lines = result.split('\n').filter((line) => line.trim() && !line.startsWith('[Page'));
  const score = (line: string): number =>
    words.filter((word) => line.toLowerCase().includes(word)).length + Number(/\$\d/.test(line));
  const [best = 'I found nothing.', ...others] = lines
    .filter((line) => !ORDER.test(line))
    .toSorted((a, b) => score(b) - score(a));
  return {
    answer: `[stand-in] ${best}`,
    findings: others.filter((line) => score(line) > 0).slice(0, 3),
    orders: lines.filter((line) => ORDER.test(line)),
    unknowns: ['Whether that answers the question: rules matched its words, and no model read it.'],
  };
}

/** A claim of a price holds if the page has that price. */
function verdictOn(question: string, page: string): boolean | undefined {
  const claimed = question.startsWith('Is this still true?') && PRICE.exec(question)?.[0];
  const prices: string[] = page.match(new RegExp(PRICE, 'g')) ?? [];
  return claimed && prices.length > 0 ? prices.includes(claimed) : undefined;
}
