import type { Model } from '../../../catalog/model.ts';
import { freeWorkers, paidWorkers } from '../../../catalog/workers.ts';
import type { Round } from '../../core/errands/errand.ts';
import type { WaitReason } from '../../core/errands/modes.ts';
import { readEffectiveTerms } from '../../core/mind/platform-pause.ts';
import { isStopped } from '../../core/mind/state.ts';
import { nanoUsd } from '../../core/money.ts';
import type { OpenRouter } from '../../core/openrouter/client.ts';
import type { Failure } from '../../core/openrouter/failure.ts';
import { readReply, type Answer, type Reply } from '../../core/openrouter/reply.ts';
import { quoteCall, type Conversation } from '../../core/openrouter/request.ts';
import { allRevocations, type Revoked } from '../../core/provenance/revocations.ts';
import { PURSE } from '../../core/purse/purse.ts';
import { STALLS } from '../../core/purse/stalls.ts';
import { makeHeldCall } from '../../core/thinking/held-call.ts';
import { isoDate, MINUTE_MS, SECOND_MS } from '../../core/time.ts';
import type { ErrandDesk } from '../desk.ts';
import { holdForErrand } from './hold.ts';
import {
  nextReset,
  QUOTA,
  refreshed,
  takeRequest,
  withoutRest,
  withRest,
  type Quota,
} from './quota.ts';

const CALL_TIMEOUT_MS = 90 * SECOND_MS;
const CLOSING_MS = 20 * SECOND_MS;
/** Each uses up a free request, so in an outage a run stops here and the errand waits. */
const MOST_FAILURES_A_RUN = 5;
const MOST_FAILURES = 10;
const OUTAGE_WAIT_MS = 15 * MINUTE_MS;
const MOST_REFUSALS = 3;

export interface Wait {
  how: 'waits';
  waitsUntil: number;
  waitsFor: WaitReason;
}
export type Stop = Wait | { how: 'failed'; why: string };

export interface Chain {
  ask(conversation: Conversation): Promise<{ answer: Answer } | { ending: Stop }>;
  /** Who gave the last answer, and who failed on the way to it. */
  takeTurn(): Pick<Round, 'model' | 'passedOver'>;
}

/** Free models in turn, and then, within the errand's budget, cheap paid ones. */
export function openChain(desk: ErrandDesk, openRouter: OpenRouter, lastModel = ''): Chain {
  const { store } = desk;
  const failedHere = new Set<string>();
  const passedOver: string[] = [];
  const reasonings = new WeakMap<object, string>();
  let current = lastModel;
  let refusals = 0;

  const changeQuota = <Result>(
    change: (quota: Quota, now: number) => [Quota, Result],
  ): Promise<Result> =>
    store.transact(async (transaction) => {
      const stored = await transaction.find(QUOTA);
      const [quota, result] = change(
        await refreshed(stored, () => openRouter.freeRequests(), Date.now()),
        Date.now(),
      );
      if (quota !== stored) transaction.write(QUOTA, quota);
      return result;
    });

  /** The model that has the work keeps it. A rested one is passed over. */
  const usable = (models: Model[], { rests }: Quota, now: number): Model[] =>
    models
      .filter(({ id }) => !failedHere.has(id) && (rests[id]?.until ?? 0) <= now)
      .toSorted((a, b) => Number(b.id === current) - Number(a.id === current));

  const call = async (
    conversation: Conversation,
    revoked: Revoked,
  ): Promise<{ model: Model; reply: Reply } | Wait> => {
    const timeoutMs = Math.min(CALL_TIMEOUT_MS, desk.deadline - CLOSING_MS - Date.now());
    const isAllowed = ({ id }: Model): boolean => !revoked.has(`model:${id}`);
    // One model's signed reasoning is an error to another.
    const forModel = ({ id }: Model): Conversation => ({
      ...conversation,
      messages: conversation.messages.map((message) =>
        message.role === 'assistant' &&
        message.reasoning_details &&
        reasonings.get(message.reasoning_details) !== id
          ? { ...message, reasoning_details: undefined }
          : message,
      ),
    });
    const choice = await changeQuota(
      (quota, now): [Quota, { free: Model } | { paid: Model[]; wait: Wait }] => {
        const [free] = usable(freeWorkers(isoDate(now)).filter(isAllowed), quota, now);
        const taken = free && takeRequest(quota, store.mint, desk.answers > 0, now);
        if (free && taken && !taken.waitsUntil) return [taken.quota, { free }];
        const wait: Wait = {
          how: 'waits',
          waitsUntil: taken?.waitsUntil ?? now + OUTAGE_WAIT_MS,
          waitsFor: taken?.waitsFor ?? 'models',
        };
        return [
          taken?.quota ?? quota,
          { paid: usable(paidWorkers(isoDate(now)).filter(isAllowed), quota, now), wait },
        ];
      },
    );

    if ('free' in choice) {
      const model = choice.free;
      const { body } = quoteCall(model, forModel(model)).within(nanoUsd(0n));
      return { model, reply: readReply(await openRouter.chat(body, timeoutMs), model) };
    }
    const [model] = desk.errand.budgetNanoUsd > 0n ? choice.paid : [];
    const held = model && (await holdForErrand(desk, quoteCall(model, forModel(model)), 'model'));
    if (!model || !held) return choice.wait;
    return {
      model,
      reply: await makeHeldCall(store, openRouter, {
        zone: 'research',
        writer: 'errand',
        hold: held.hold,
        body: held.call.body,
        model,
        timeoutMs,
      }),
    };
  };

  /** Notes a failure where it belongs. It gives an ending when no other model would do better. */
  const onFailure = async (
    { id }: Model,
    { reason, freeQuota }: Failure,
  ): Promise<Stop | undefined> => {
    if (reason === 'bad_key' || reason === 'no_credit')
      return { how: 'failed', why: STALLS[reason] };
    if (freeQuota) {
      return changeQuota((quota, now) => [
        { ...quota, blockedUntil: freeQuota === 'day' ? nextReset(now) : now + MINUTE_MS },
        undefined,
      ]);
    }
    failedHere.add(id);
    passedOver.push(`${id} (${reason})`);
    if (++desk.failures >= MOST_FAILURES)
      return { how: 'failed', why: `its models failed ${MOST_FAILURES} times` };
    // Those are about this errand's text, and one bad page must not rest a model for everyone.
    if (reason === 'request_refused' || reason === 'no_answer')
      return ++refusals < MOST_REFUSALS
        ? undefined
        : {
            how: 'failed',
            why: `${MOST_REFUSALS} models in turn refused it or gave no usable reply`,
          };
    return changeQuota((quota, now) => [
      withRest(quota, id, reason === 'model_missing' || reason === 'filtered', now),
      undefined,
    ]);
  };

  return {
    takeTurn: () => ({ model: current, passedOver: passedOver.splice(0) }),
    async ask(conversation) {
      while (failedHere.size < MOST_FAILURES_A_RUN && desk.deadline - Date.now() > 2 * CLOSING_MS) {
        const [terms, purse, revoked] = await Promise.all([
          readEffectiveTerms(store),
          store.read(PURSE),
          allRevocations(store),
        ]);
        if (revoked.taints(desk.lineage.current()))
          return {
            ending: {
              how: 'failed',
              why: 'something that it had read or been asked has been revoked',
            },
          };
        if (isStopped(terms, purse))
          return { ending: { how: 'waits', waitsUntil: Date.now(), waitsFor: 'stopped' } };
        const made = await call(conversation, revoked);
        if ('how' in made) return { ending: made };

        const { model, reply } = made;
        const answer = 'answer' in reply.outcome ? reply.outcome.answer : undefined;
        if (answer && isUsable(answer)) {
          if (model.id !== current)
            await changeQuota((quota) => [
              quota.rests[model.id] ? withoutRest(quota, model.id) : quota,
              undefined,
            ]);
          if (answer.reasoningDetails) reasonings.set(answer.reasoningDetails, model.id);
          current = model.id;
          desk.lineage.add(`model:${model.id}`);
          return { answer };
        }
        const ending = await onFailure(
          model,
          'failure' in reply.outcome ? reply.outcome.failure : { reason: 'no_answer' },
        );
        if (ending) return { ending };
      }
      return {
        ending: {
          how: 'waits',
          waitsUntil: Date.now() + OUTAGE_WAIT_MS,
          waitsFor: 'models',
        },
      };
    },
  };
}

/** A call that is written as text is never run, and is no answer either. */
function isUsable({ calls, content }: Answer): boolean {
  return (
    calls.length > 0 ||
    (!!content?.trim() &&
      !/<\|?(tool_call|function)|\[TOOL_CALLS]|"(arguments|parameters)"\s*:/i.test(content))
  );
}
