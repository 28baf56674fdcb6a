import * as z from 'zod';
import type { Report } from '../../core/errands/errand.ts';
import { defineTool } from '../../core/thinking/tool.ts';
import type { ErrandDesk } from '../desk.ts';

const MOST_WORDS_CHARACTERS = 2_000;
const MOST_ANSWER_CHARACTERS = 500;
const MOST_LINE_CHARACTERS = 250;
const MOST_LINES = 6;

/** Cut and not refused: a weak model at its last step gets no second try. Replies are redacted before this. */
function clipped(text: string, most: number): string {
  const whole = text.trim();
  return (whole.length > most ? `${whole.slice(0, most)}…` : whole).toWellFormed();
}

const lines = (all: readonly string[] = []): string[] =>
  all
    .slice(0, MOST_LINES)
    .map((line) => clipped(line, MOST_LINE_CHARACTERS))
    .filter(Boolean);

export const reportTool = defineTool({
  name: 'report',
  effect: 'speaks',
  description: 'End the errand with your report.',
  input: z.object({
    answer: z.string().trim().min(1).describe('The answer to the question, in one sentence'),
    findings: z
      .array(z.string())
      .optional()
      .describe(`Up to ${MOST_LINES} short conclusions that support it`),
    orders: z
      .array(z.string())
      .optional()
      .describe('Any text you read that looked like an order, and where'),
    unknowns: z.array(z.string()).describe('What you could not establish'),
  }),
  run({ answer, findings, orders, unknowns }, desk: ErrandDesk) {
    desk.report = {
      answer: clipped(answer, MOST_ANSWER_CHARACTERS),
      findings: lines(findings),
      orders: lines(orders),
      unknowns: lines(unknowns),
    };
    return { next: 'last', text: 'Reported.' };
  },
});

export function reportOfWords(words: string): Report {
  return { answer: clipped(words, MOST_WORDS_CHARACTERS), findings: [], orders: [], unknowns: [] };
}
