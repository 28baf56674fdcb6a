import { counted } from '../../../functions/core/counted.ts';
import { formatUsd } from '../../../functions/core/money.ts';
import { REASON_WORDS } from '../../../functions/core/record/reasons.ts';
import type { Step } from '../../../functions/core/record/step.ts';
import type { FeedItem, TickRecord } from '../../../functions/core/record/tick-record.ts';
import { isoTime } from '../../../functions/core/time.ts';
import { oneLine, shortTime, styled, wrap } from '../terminal.ts';

const COLOURS = {
  OBSERVATION: 'blue',
  INTERPRETATION: 'magenta',
  PLAN: 'cyan',
  DOUBT: 'yellow',
  DECISION: 'green',
} as const;
const KIND_WIDTH = 16;
const INDENT = ' '.repeat(2 + KIND_WIDTH);

export function stepsAsJson(item: FeedItem): object[] {
  const at = isoTime(item.at);
  if ('step' in item) return [{ ...item.step, tick: 'platform', at, trusted: true }];
  return item.steps.map((step) => ({
    ...step,
    tick: item.id,
    zone: item.zone.toUpperCase(),
    at,
    trusted: item.zone === 'commit',
  }));
}

export function feedWords(symbol: string, item: FeedItem): string {
  if (!('step' in item)) return tickWords(symbol, item);
  return `${styled('bold', oneLine(symbol))} ${styled('dim', shortTime(isoTime(item.at)))}\n${stepWords(item.step)}\n`;
}

export function tickWords(symbol: string, tick: TickRecord): string {
  const changed = [
    tick.moves && counted(tick.moves, 'move'),
    tick.memories && counted(tick.memories, 'memory', 'memories'),
    tick.errands && counted(tick.errands, 'errand'),
    tick.posts && 'a diary post',
    tick.letters && counted(tick.letters, 'letter'),
    tick.revision && 'a new genome',
  ].filter(Boolean);
  const held = tick.heldNanoUsd > 0n ? ` and up to $${formatUsd(tick.heldNanoUsd)} more` : '';
  const details = `${shortTime(isoTime(tick.at))}, ${REASON_WORDS[tick.reason]}; ${counted(tick.calls, 'call')}, $${formatUsd(tick.costNanoUsd)}${held}; ${changed.join(', ') || 'no change'}`;
  const heading = `${styled('bold', `${oneLine(symbol)} ${tick.zone.toUpperCase()} ${tick.id}`)} ${styled('dim', details)}`;
  return [heading, ...tick.steps.map(stepWords), ''].join('\n');
}

function stepWords({ kind, text, about, signature }: Step): string {
  const lines = [
    ...wrap(oneLine(about ? `(${about}) ${text}` : text), INDENT.length),
    ...(signature ? [styled('dim', signature)] : []),
  ];
  return `  ${styled(COLOURS[kind], kind.padEnd(KIND_WIDTH))}${lines.join(`\n${INDENT}`)}`;
}
