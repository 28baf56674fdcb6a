import {
  errandId,
  errandKey,
  errandsOf,
  reportText,
  resultsOf,
  roundsOf,
} from '../../../functions/core/errands/errand.ts';
import type { Errand, Report, Result } from '../../../functions/core/errands/errand.ts';
import { WAITS, workerOf, WORKERS } from '../../../functions/core/errands/modes.ts';
import { formatUsd } from '../../../functions/core/money.ts';
import type { Message } from '../../../functions/core/openrouter/request.ts';
import { allRevocations, type Revoked } from '../../../functions/core/provenance/revocations.ts';
import { PURSE } from '../../../functions/core/purse/purse.ts';
import { merged, type Part } from '../../../functions/core/store/merge.ts';
import type { Store } from '../../../functions/core/store/store.ts';
import { isoTime } from '../../../functions/core/time.ts';
import { oneLine, quotedLines, shortTime, styled } from '../terminal.ts';

interface ErrandStep {
  model: string;
  passedOver: string[];
  calls: { tool: string; input: string; result: string }[];
}

export interface ErrandView extends Pick<Errand, 'mode' | 'question' | 'askedBy'> {
  id: string;
  at: string;
  state: Result['ending'] | 'under_way' | 'waiting';
  waitsUntil?: string;
  waitsBecause?: string;
  revoked: boolean;
  report?: Report;
  sources?: string[];
  costUsd?: string;
  steps?: ErrandStep[];
}

export interface Viewing {
  now: number;
  withSteps?: boolean;
}

export async function* viewErrands(
  store: Store,
  part: Part,
  viewing: Viewing,
): AsyncGenerator<ErrandView> {
  let revoked: Revoked | undefined;
  for await (const errand of merged(store, WORKERS.map(errandsOf), ({ number }) => number, part))
    yield viewErrand(store, errand, (revoked ??= await allRevocations(store)), viewing);
}

async function viewErrand(
  store: Store,
  errand: Errand,
  revoked: Revoked,
  { now, withSteps }: Viewing,
): Promise<ErrandView> {
  const { number, mode, question, askedBy, at } = errand;
  const own = { startsWith: errandKey(number) };
  const [result] = await Array.fromAsync(store.each(resultsOf(workerOf(mode)), own));
  const { waitsUntil = 0, waitsFor } =
    (!result && (await store.read(PURSE)).errands.find((open) => open.number === number)) || {};
  const rounds = withSteps
    ? await Array.fromAsync(store.each(roundsOf(workerOf(mode)), own))
    : undefined;
  return {
    id: errandId(number),
    at: isoTime(at),
    mode,
    question,
    askedBy,
    state: result?.ending ?? (waitsUntil > now ? 'waiting' : 'under_way'),
    waitsUntil: waitsUntil > now ? isoTime(waitsUntil) : undefined,
    waitsBecause: waitsUntil > now && waitsFor ? WAITS[waitsFor] : undefined,
    revoked: revoked.taints(result ?? errand),
    report: result?.report,
    sources: result?.sources,
    costUsd: result && formatUsd(result.costNanoUsd),
    steps: rounds?.map(({ model, passedOver, messages }) => ({
      model,
      passedOver,
      calls: callsIn(messages),
    })),
  };
}

function callsIn(messages: Message[]): ErrandStep['calls'] {
  const resultOf = (id: string): string =>
    messages.find((message) => message.role === 'tool' && message.tool_call_id === id)?.content ??
    '';
  return messages
    .flatMap((message) => (message.role === 'assistant' && message.tool_calls) || [])
    .filter((call) => call.function.name !== 'report')
    .map(({ id, function: { name, arguments: input } }) => ({
      tool: name,
      input,
      result: resultOf(id),
    }));
}

export function errandWords(symbol: string, view: ErrandView): string {
  const {
    id,
    mode,
    at,
    state,
    waitsUntil,
    question,
    report,
    sources = [],
    costUsd,
    steps = [],
  } = view;
  const details = [
    shortTime(at),
    waitsUntil
      ? `waiting until ${shortTime(waitsUntil)}: ${view.waitsBecause}`
      : state.replace('_', ' '),
    costUsd && `$${costUsd}`,
    view.revoked && 'revoked',
  ];
  return [
    `${styled('bold', `${oneLine(symbol)} ERRAND ${id}`)} ${styled('dim', `${mode}; ${details.filter(Boolean).join('; ')}`)}`,
    ...(report ? [] : [`  Asked: ${oneLine(question)}`]),
    ...steps.flatMap(({ passedOver, calls }) => [
      ...passedOver.map((model) => styled('dim', `  passed over ${model}`)),
      ...calls.flatMap(({ tool, input, result }) => [
        `  ${styled('cyan', tool)} ${oneLine(input)}`,
        quotedLines(result, '    | '),
      ]),
    ]),
    ...(report ? [quotedLines(reportText(report, question))] : []),
    ...(report?.orders ?? []).map(
      (order) => `  ${styled('yellow', 'Looked like an order:')} ${oneLine(order)}`,
    ),
    ...(sources.length > 0
      ? [styled('dim', `  Untrusted, from ${oneLine(sources.join(', '))}`)]
      : []),
    '',
  ].join('\n');
}
