import { PUBLIC_NOTES } from '../../core/memory/notes.ts';
import type { Provenance } from '../../core/provenance/lineage.ts';
import type { Zone } from '../../core/purse/purse.ts';
import { DIARY } from '../../core/record/diary.ts';
import { REVISIONS } from '../../core/record/tick-record.ts';
import { WITHDRAWN } from '../../core/record/withdrawal.ts';
import { isoTime } from '../../core/time.ts';
import type { Page, ShownPost, ShownRevision, Writing } from '../api/schemas.ts';
import type { Query } from '../query.ts';
import { masked, originOf, visible } from './outside-text.ts';
import { newestOf } from './paging.ts';
import type { OpenMind } from './reader.ts';

function shownWriting(
  item: Provenance & { id: string; at: number; text: string },
  zone: Zone,
  { record, revoked }: OpenMind,
): Writing {
  const withdrawn = revoked[zone].taints(item);
  const isOutside = zone === 'research';
  const text = isOutside ? masked(item.text, record) : visible(item.text);
  return {
    id: item.id,
    at: isoTime(item.at),
    text: withdrawn ? WITHDRAWN : text,
    withdrawn,
    ...originOf(item, isOutside, record, revoked[zone]),
  };
}

export function readDiary(mind: OpenMind, query: Query): Promise<Page<ShownPost>> {
  return newestOf(mind, [DIARY], query, (post) => ({
    ...shownWriting(post, 'research', mind),
    kind: post.kind,
  }));
}

export function readGenome(mind: OpenMind, query: Query): Promise<Page<ShownRevision>> {
  return newestOf(mind, REVISIONS, query, (revision) => {
    const zone = revision.id.startsWith('C') ? 'commit' : 'research';
    return {
      ...shownWriting(revision, zone, mind),
      zone: zone === 'commit' ? ('COMMIT' as const) : ('RESEARCH' as const),
      reason: shownWriting({ ...revision, text: revision.reason }, zone, mind).text,
      replaces: revision.replaces,
    };
  });
}

export function readNotes(mind: OpenMind, query: Query): Promise<Page<Writing>> {
  return newestOf(mind, [PUBLIC_NOTES], query, (note) =>
    shownWriting({ ...note, id: String(note.number) }, 'commit', mind),
  );
}
