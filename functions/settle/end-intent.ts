import type { Intent } from '../core/books/intent.ts';
import { postEntry } from '../core/books/ledger.ts';
import { withOutflow } from '../core/books/outflows.ts';
import { TREASURY, type Treasury } from '../core/books/treasury.ts';
import { trusted } from '../core/memory/trusted.ts';
import { sol } from '../core/memory/wording.ts';
import { lamports, most } from '../core/money.ts';
import type { RefusalCode } from '../core/policy/codes.ts';
import { describeMove, refusalStep } from '../core/policy/wording.ts';
import { publishFigures } from '../core/record/figures.ts';
import { OUTCOMES, withOutcomes } from '../core/record/outcomes.ts';
import type { TrustedStep } from '../core/record/step.ts';
import { publishTick } from '../core/record/tick-record.ts';
import type { Transaction } from '../core/store/transaction.ts';
import { isoTime } from '../core/time.ts';
import type { Landing } from './follow.ts';

const MOST_ATTEMPTS = 5;

type End = Landing | { refused: RefusalCode[] } | 'never_landed';

/** After proven expiry, the intent may be judged and signed afresh. */
export async function retireAttempt(transaction: Transaction, intent: Intent): Promise<void> {
  const expiredAttempts = intent.expiredAttempts + 1;
  if (expiredAttempts >= MOST_ATTEMPTS) return endIntent(transaction, intent, 'never_landed');
  const books = await transaction.read(TREASURY);
  const intents = books.intents.with(0, { ...intent, attempt: undefined, expiredAttempts });
  transaction.write(TREASURY, { ...books, intents });
}

/** Books the first intent's end and tells COMMIT. With its tick's last intent, the tick becomes public. */
export async function endIntent(transaction: Transaction, intent: Intent, end: End): Promise<void> {
  const [before, outcomes] = await Promise.all([
    transaction.read(TREASURY),
    transaction.read(OUTCOMES),
  ]);
  const now = Date.now();
  let books = { ...before, intents: before.intents.slice(1) };
  if (typeof end === 'object' && 'slot' in end) {
    books = bookLanding(transaction, books, intent, end, now);
    await publishFigures(transaction, 'settle', books);
  }
  transaction.write(TREASURY, books);

  const step = stepOf(intent, end);
  const tick = outcomes.unpublished && {
    ...outcomes.unpublished,
    steps: [...outcomes.unpublished.steps, step],
  };
  const isLast = books.intents.length === 0;
  if (tick && isLast) publishTick(transaction, 'settle', tick);
  transaction.write(OUTCOMES, {
    recent: withOutcomes(outcomes.recent, [step], now),
    unpublished: isLast ? undefined : tick,
  });
}

function bookLanding(
  transaction: Transaction,
  books: Treasury,
  intent: Intent,
  landing: Landing,
  now: number,
): Treasury {
  const paid = landing.failed ? lamports(0n) : intent.move.amountLamports;
  postEntry(transaction, 'settle', 'treasury', {
    key: `${isoTime(intent.approvedAt)}/${intent.id}`,
    at: now,
    kind: landing.failed ? 'failed_move' : 'pay',
    tick: intent.tick,
    signature: landing.signature,
    transfers: [
      { from: 'treasury', to: 'payees', amount: paid },
      { from: 'treasury', to: 'network_fees', amount: landing.feeLamports },
    ],
  });
  return {
    ...books,
    treasuryLamports: lamports(books.treasuryLamports - paid - landing.feeLamports),
    outflows: landing.failed ? books.outflows : withOutflow(books.outflows, paid, now),
    slot: most(books.slot, landing.slot),
  };
}

function stepOf({ move }: Intent, end: End): TrustedStep {
  if (end === 'never_landed') {
    const text = trusted`The move to ${describeMove(move)} never reached the chain. Nothing was paid.`;
    return { kind: 'DOUBT', by: 'platform', text };
  }
  if ('refused' in end) return refusalStep(move, end.refused);
  const { signature, feeLamports, failed } = end;
  const text = failed
    ? trusted`The move to ${describeMove(move)} failed on the chain. Only its fee of ${sol(feeLamports)} was paid.`
    : trusted`Paid ${sol(move.amountLamports)} to ${move.payee.name}, final on the chain, for a fee of ${sol(feeLamports)}.`;
  return { kind: failed ? 'DOUBT' : 'OBSERVATION', by: 'platform', text, signature };
}
