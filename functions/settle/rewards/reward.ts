import { hasBegun, isMindsOwn, type Intent } from '../../core/books/intent.ts';
import { RECIPIENTS_A_BATCH } from '../../core/chain/fees.ts';
import type { WalletView } from '../../core/chain/wallet-view.ts';
import { report } from '../../core/lambda/telemetry.ts';
import { MINUTE_MS } from '../../core/time.ts';
import { attemptOf, type Payment } from '../batch.ts';
import type { Change, Round } from '../intents.ts';
import type { Settler } from '../settler.ts';
import { packRows, pagesOn, unpackRows } from './holdings.ts';
import { ownerAddress, planPayout } from './recipients.ts';
import { heldThroughout } from './shares.ts';
import {
  earlierHoldings,
  readHoldings,
  takeSnapshot,
  withPin,
  YOUNGEST_SNAPSHOT_MS,
} from './snapshots.ts';

const ROWS_A_PAGE = 60 * RECIPIENTS_A_BATCH;
const RETRY_MS = 10 * MINUTE_MS;

const PAYOUTS = pagesOn('payout');
const pageKey = ({ id }: Intent, page: number): string => `${id}/${page}`;

/** Fixes who gets what before anything is sent, so that a reward can stop and go on without paying anyone twice. */
export async function planReward(
  settler: Settler,
  { transaction, booking, intent, now }: Round,
  view: WalletView,
): Promise<Change> {
  const earlier = await earlierHoldings(
    settler.store,
    booking.books,
    now,
    !isMindsOwn(intent) && booking.books.snapshots.isPinned,
  );
  if (!earlier) {
    const newest = Math.max(...booking.books.snapshots.takenAt);
    if (now - newest < YOUNGEST_SNAPSHOT_MS)
      return { booking, intent: { ...intent, waitsUntil: newest + YOUNGEST_SNAPSHOT_MS } };
    return { booking: await takeSnapshot(settler, transaction, booking, now), intent };
  }

  const held = heldThroughout(earlier, await readHoldings(settler, view.slot));
  const rows = [...(await planPayout(settler.rpc, view, intent.move.amount, held))];
  if (rows.length === 0)
    return {
      booking: withPin(booking, false),
      intent,
      end: { how: 'refused', codes: ['no_holders'] },
    };
  for (let page = 0; page * ROWS_A_PAGE < rows.length; page++) {
    transaction.append(PAYOUTS, pageKey(intent, page), {
      rows: packRows(rows.slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE)),
    });
  }
  return { booking, intent: { ...intent, batches: Math.ceil(rows.length / RECIPIENTS_A_BATCH) } };
}

export async function prepareRewardBatch(
  settler: Settler,
  { booking, intent, now }: Round,
  view: WalletView,
): Promise<Change> {
  const first = (intent.batch - 1) * RECIPIENTS_A_BATCH;
  const { rows } = await settler.store.get(
    PAYOUTS,
    pageKey(intent, Math.floor(first / ROWS_A_PAGE)),
  );
  const start = first % ROWS_A_PAGE;
  const planned = unpackRows(rows)
    .slice(start, start + RECIPIENTS_A_BATCH)
    .map(([owner, amount]) => ({ to: ownerAddress(owner), amount }));
  const tryWith = (payments: readonly Payment[]): ReturnType<typeof attemptOf> =>
    attemptOf(settler, intent, view, { payments });

  let attempt = await tryWith(planned);
  if (attempt === 'simulation_failed' && typeof (await tryWith([])) !== 'string') {
    // One recipient that the chain rejects would fail them all. Its share stays in the treasury.
    const alone = await Promise.all(planned.map((payment) => tryWith([payment])));
    attempt = await tryWith(planned.filter((_, index) => typeof alone[index] !== 'string'));
  }
  if (typeof attempt !== 'string') return { booking, intent: { ...intent, attempt } };
  if (isMindsOwn(intent) && !hasBegun(intent))
    return { booking, intent, end: { how: 'refused', codes: [attempt] } };
  // As when the fee payer is empty. The holders who are still owed are not given up on.
  report('PlatformMovesRefused', { action: intent.move.action, codes: [attempt] });
  return { booking, intent: { ...intent, waitsUntil: now + RETRY_MS } };
}
