import { errandKey, MOST_QUESTION_CHARACTERS } from '../../../functions/core/errands/errand.ts';
import { workerOf, type ErrandMode } from '../../../functions/core/errands/modes.ts';
import { addErrand, errandDispatch, errandRoom } from '../../../functions/core/errands/send.ts';
import { messageFor } from '../../../functions/core/lambda/message.ts';
import { readEffectiveTerms } from '../../../functions/core/mind/platform-pause.ts';
import { isStopped } from '../../../functions/core/mind/state.ts';
import { formatUsd } from '../../../functions/core/money.ts';
import { PURSE } from '../../../functions/core/purse/purse.ts';
import type { Store } from '../../../functions/core/store/store.ts';
import { findMind } from '../find-mind.ts';
import { readTypedUsd, typedUsd } from '../input/quantities.ts';
import { print, printEach, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { sqsOf } from '../aws/sqs.ts';
import { errandWords, viewErrands, type ErrandView, type Viewing } from '../views/errand.ts';
import { waitForErrand } from '../wake-mind.ts';

export async function errand(
  options: GlobalOptions & { mode: ErrandMode; budget: string; wait?: boolean },
  name: string,
  typed: string,
): Promise<void> {
  const { mode } = options;
  const question = typed.trim();
  if (!question || question.length > MOST_QUESTION_CHARACTERS)
    throw new Error(`A question has 1 to ${MOST_QUESTION_CHARACTERS} characters.`);
  const budgetNanoUsd = readTypedUsd(typedUsd, options.budget, '--budget');
  const platform = await connect(options);
  const { store, mint, symbol } = await findMind(platform, name);

  const number = await store.transact(async (transaction) => {
    const [terms, purse] = await Promise.all([
      readEffectiveTerms(store, transaction, platform.now()),
      transaction.read(PURSE),
    ]);
    if (isStopped(terms, purse))
      throw new Error(`${symbol} is stopped, and sends no errand. See \`minds status ${symbol}\`.`);
    if (!purse.research.awake)
      throw new Error(
        `${symbol} is asleep, and a sleeping mind sends no errand. \`minds fund ${symbol} 1\` wakes it.`,
      );
    if (errandRoom(purse) <= 0)
      throw new Error(
        `${symbol} has as many errands under way or unread as it may. See \`minds errands ${symbol}\`, or wake it to read them.`,
      );
    if (budgetNanoUsd > terms.thinking.tickNanoUsd)
      throw new Error(
        `A budget is at most a tick's ceiling, $${formatUsd(terms.thinking.tickNanoUsd)}.`,
      );
    return addErrand(
      transaction,
      { mode, question, budgetNanoUsd, askedBy: 'keeper', sources: ['keeper'], parents: [] },
      platform.now(),
    );
  });
  const worker = workerOf(mode);
  await sqsOf(platform).send(
    messageFor(errandDispatch(mint, { number, mode }).job, platform.outputs.errandQueues[worker]),
  );
  if (options.wait) await waitForErrand(platform, store, number);

  const view = await findErrand({ store, symbol }, String(number), {
    now: platform.now(),
    withSteps: options.wait,
  });
  print(
    options,
    { ...view, platform: platform.label },
    `Sent on ${platform.label}.\n${errandWords(symbol, view)}`,
  );
  if (view.state === 'failed') process.exitCode = 1;
}

export async function errands(
  options: GlobalOptions & { last?: number },
  name: string,
  id: string | undefined,
): Promise<void> {
  const platform = await connect(options);
  const { store, symbol } = await findMind(platform, name);
  if (id !== undefined) {
    const view = await findErrand({ store, symbol }, id, { now: platform.now(), withSteps: true });
    return print(options, view, errandWords(symbol, view));
  }
  await printEach(options, viewErrands(store, options, { now: platform.now() }), {
    json: (view) => [view],
    words: (view) => errandWords(symbol, view),
    none: 'It has sent no errand yet.',
  });
}

async function findErrand(
  { store, symbol }: { store: Store; symbol: string },
  id: string,
  viewing: Viewing,
): Promise<ErrandView> {
  const startsWith = errandKey(Number(id.replace(/^e/i, '')));
  for await (const view of viewErrands(store, { startsWith }, viewing)) return view;
  throw new Error(`${symbol} has no errand ${id}. \`minds errands ${symbol}\` lists them.`);
}
