import { errandKey, roundsOf, type Errand, type Result } from '../core/errands/errand.ts';
import { workerOf } from '../core/errands/modes.ts';
import type { OpenRouter } from '../core/openrouter/client.ts';
import type { Answer } from '../core/openrouter/reply.ts';
import type { Conversation, Message } from '../core/openrouter/request.ts';
import { converse } from '../core/thinking/converse.ts';
import { MINUTE_MS } from '../core/time.ts';
import type { ErrandDesk, Kit } from './desk.ts';
import { CHILD_INSTRUCTIONS, LAST_STEP, workerInstructions } from './instructions.ts';
import { readOwn } from './lane.ts';
import { openChain, type Stop, type Wait } from './models/chain.ts';
import { reportOfWords, reportTool } from './tools/report.ts';

const MOST_STEPS = 12;
const MOST_CALLS_A_STEP = 4;
/** About 40,000 tokens, which the smallest free model can still hold. */
const MOST_CONVERSATION_BYTES = 150_000;
/** With less than this left, the worker is asked for its report. */
const LAST_STEP_MS = 4 * MINUTE_MS;

type Finished = Pick<Result, 'ending' | 'report'>;
export type Outcome = Finished | Wait;

export function failed({ question }: Errand, why: string): Finished {
  return {
    ending: 'failed',
    report: {
      ...reportOfWords(`The errand failed: ${why}.`),
      unknowns: [question.slice(0, 300).toWellFormed()],
    },
  };
}

/** Goes on from the rounds that are stored. */
export async function work(
  desk: ErrandDesk,
  openRouter: OpenRouter,
  kits: readonly Kit[],
): Promise<Outcome> {
  const { errand, store, lineage, rounds } = desk;
  const isChild = errand.mode === 'child';
  await using opened = new AsyncDisposableStack();
  const openKits = await Promise.all(kits.map(async (kit) => opened.use(await kit(desk))));
  const chain = openChain(desk, openRouter, rounds.at(-1)?.model);
  let limit: 'step_limit' | 'deadline' | undefined;
  let lastWords: string | null = null;

  const ask = async (
    conversation: Conversation,
  ): Promise<{ answer: Answer } | { ending: Stop | { how: 'finished' } }> => {
    if (limit) return { ending: { how: 'finished' } };
    const isLong =
      desk.answers >= MOST_STEPS - 1 ||
      Buffer.byteLength(JSON.stringify(conversation)) > MOST_CONVERSATION_BYTES;
    if (desk.deadline - Date.now() < LAST_STEP_MS) limit = 'deadline';
    else if (isLong) limit = 'step_limit';

    const last: Conversation = {
      tools: [reportTool.definition],
      messages: [...conversation.messages, { role: 'user', content: LAST_STEP }],
    };
    const result = await chain.ask(limit && !isChild ? last : conversation);
    if ('ending' in result) return result;
    const { answer } = result;
    lastWords = answer.calls.length === 0 ? (answer.content ?? lastWords) : null;
    const calls = answer.calls.filter((call) => !limit || call.function.name === 'report');
    return { answer: { ...answer, calls } };
  };

  const onRound = async (messages: Message[]): Promise<void> => {
    const round = {
      ...chain.takeTurn(),
      messages: messages.map(withoutReasoning),
      direct: [...lineage.direct],
      ...lineage.current(),
    };
    await store.transact(async (transaction) => {
      await readOwn(transaction, desk);
      transaction.append(
        roundsOf(workerOf(errand.mode)),
        `${errandKey(errand.number)}/${errandKey(desk.answers)}`,
        round,
      );
    });
    rounds.push(round);
  };

  const system = isChild
    ? CHILD_INSTRUCTIONS
    : workerInstructions(
        openKits.map(({ guidance }) => guidance),
        MOST_STEPS,
      );
  const ending = await converse<'research', ErrandDesk, Stop | { how: 'finished' }>({
    ask,
    onRound,
    desk,
    tools: isChild ? [] : [...openKits.flatMap(({ tools }) => tools), reportTool],
    opening: [
      { role: 'system', content: system },
      { role: 'user', content: errand.question },
      ...rounds.flatMap(({ messages }) => messages),
    ],
    mostCalls: MOST_CALLS_A_STEP,
    hasActed: () => isChild,
  });
  if (ending.how === 'waits') return ending;
  if (ending.how === 'failed') return failed(errand, ending.why);

  if (desk.report) return { ending: limit ?? 'answered', report: desk.report };
  const words: string | null = lastWords;
  if (words && isChild) return { ending: 'answered', report: reportOfWords(words) };
  if (words)
    return {
      ending: limit ?? 'answered',
      report: {
        ...reportOfWords(words),
        unknowns: ['The worker did not say what it could not establish.'],
      },
    };
  const why = {
    step_limit: 'it ran out of steps',
    deadline: 'it ran out of time',
    none: 'its worker gave no report',
  }[limit ?? 'none'];
  return failed(errand, why);
}

/** Reasoning is one model's own, can be large, and means nothing to a later run. */
function withoutReasoning(message: Message): Message {
  return message.role === 'assistant' ? { ...message, reasoning_details: undefined } : message;
}
