import { PUBLIC_ENTRIES } from '../../core/books/ledger.ts';
import { shownEntry } from '../../core/books/shown-entry.ts';
import { unwrittenPauseNotice } from '../../core/mind/platform-pause.ts';
import { formatUsd } from '../../core/money.ts';
import type { Notice } from '../../core/record/notices.ts';
import { FEED, publishedTicks, type TickRecord } from '../../core/record/tick-record.ts';
import { asShown } from '../../core/record/withdrawal.ts';
import { isoTime } from '../../core/time.ts';
import type { Page, ShownEntry, ShownFeedItem, Summary, Tick } from '../api/schemas.ts';
import type { Query } from '../query.ts';
import { masked, originOf, visible } from './outside-text.ts';
import { newestOf } from './paging.ts';
import type { OpenMind } from './reader.ts';

const TICKS_FOR_A_THOUGHT = 2;

export async function readFeed(mind: OpenMind, query: Query): Promise<Page<ShownFeedItem>> {
  const [page, pause] = await Promise.all([
    newestOf(mind, FEED, query, (item, key) =>
      'step' in item ? shownNotice(item, key.slice(-36)) : shownTick(item, mind),
    ),
    query.cursor ? undefined : unwrittenPauseNotice(mind.store),
  ]);
  return pause
    ? { ...page, items: [shownNotice(pause, `pause-${pause.at}`), ...page.items] }
    : page;
}

export function readLedger(mind: OpenMind, query: Query): Promise<Page<ShownEntry>> {
  return newestOf(mind, PUBLIC_ENTRIES, query, (entry) =>
    shownEntry(entry, mind.record.token.decimals),
  );
}

/** The last thing that the mind said in its own words. */
export async function readThought(mind: OpenMind): Promise<Summary['thought']> {
  const ticks = await Array.fromAsync(publishedTicks(mind.store, { last: TICKS_FOR_A_THOUGHT }));
  return ticks
    .map((tick) => shownTick(tick, mind))
    .flatMap(({ at, outside, steps }) => {
      const own = steps.filter(({ by, withdrawn }) => by === 'model' && !withdrawn);
      const step = own.find(({ kind }) => kind === 'INTERPRETATION') ?? own.at(-1);
      return step ? [{ at, kind: step.kind, text: step.text, outside }] : [];
    })
    .at(-1);
}

function shownNotice({ at, step }: Notice, id: string): ShownFeedItem {
  return { type: 'notice', id, at: isoTime(at), steps: [step] };
}

function shownTick(tick: TickRecord, { record, revoked }: OpenMind): Tick {
  const { id, zone, reason, calls, moves, memories, errands, posts } = tick;
  const isOutside = zone === 'research';
  // The platform's own words stay byte for byte: a move's memo holds the hash of its DECISION.
  const steps = asShown(tick, revoked[zone]).steps.map((step) =>
    step.by === 'platform'
      ? step
      : { ...step, text: isOutside ? masked(step.text, record) : visible(step.text) },
  );
  return {
    type: 'tick',
    id,
    at: isoTime(tick.at),
    zone: isOutside ? 'RESEARCH' : 'COMMIT',
    reason,
    calls,
    costUsd: formatUsd(tick.costNanoUsd),
    heldUsd: formatUsd(tick.heldNanoUsd),
    moves,
    memories,
    errands,
    posts,
    ...originOf(tick, isOutside, record, revoked[zone]),
    steps,
  };
}
