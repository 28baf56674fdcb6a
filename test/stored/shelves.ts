import { entriesOf } from '../../functions/core/books/ledger.ts';
import { TREASURY } from '../../functions/core/books/treasury.ts';
import { errandsOf, resultsOf, roundsOf } from '../../functions/core/errands/errand.ts';
import { WORKERS } from '../../functions/core/errands/modes.ts';
import { BELIEFS } from '../../functions/core/memory/beliefs.ts';
import { COMMIT_GENOME, RESEARCH_GENOME } from '../../functions/core/memory/genome.ts';
import { ERRAND_LETTERS, TICK_LETTERS } from '../../functions/core/memory/inbox.ts';
import {
  REPORT_MEMORY,
  TRUSTED_MEMORY,
  UNTRUSTED_MEMORY,
} from '../../functions/core/memory/memory.ts';
import { NOTES, PUBLIC_NOTES } from '../../functions/core/memory/notes.ts';
import { POSTINGS } from '../../functions/core/memory/word-index.ts';
import { FILE_CONTENTS, FILE_VERSIONS } from '../../functions/core/memory/workspace.ts';
import { DIRECTORY, LAUNCH_RECORD } from '../../functions/core/mind/launch-record.ts';
import { PLATFORM_PAUSE } from '../../functions/core/mind/platform-pause.ts';
import { TERMS } from '../../functions/core/mind/terms.ts';
import {
  REVOKED_BY_KEEPER,
  REVOKED_BY_RESEARCH,
  REVOKED_FOR_ALL,
} from '../../functions/core/provenance/revocations.ts';
import { PURSE } from '../../functions/core/purse/purse.ts';
import { DIARY } from '../../functions/core/record/diary.ts';
import { daysBy, figuresBy } from '../../functions/core/record/figures.ts';
import { noticesBy } from '../../functions/core/record/notices.ts';
import { OUTCOMES } from '../../functions/core/record/outcomes.ts';
import { revisionsBy, ticksBy } from '../../functions/core/record/tick-record.ts';
import { vitalsBy } from '../../functions/core/record/vitals.ts';
import { PUBLIC_RESEARCH_REVOCATIONS } from '../../functions/core/record/withdrawal.ts';
import { VERSION_COUNT } from '../../functions/errand/files/workspace.ts';
import { QUOTA } from '../../functions/errand/models/quota.ts';
import { POSTED } from '../../functions/research/writing-tools.ts';
import { pagesOn } from '../../functions/settle/rewards/holdings.ts';

const WRITERS = ['wake', 'research', 'commit', 'settle', 'errand', 'keeper'];
const publicEntriesBy = (writer) => ({
  ...entriesOf('purse'),
  table: 'public',
  prefix: `${writer}#entry`,
});

/** Every kind of stored item. A kind that is under several writers' prefixes is one row. */
export const KINDS = [
  ...[
    BELIEFS,
    COMMIT_GENOME,
    DIARY,
    DIRECTORY,
    ERRAND_LETTERS,
    FILE_CONTENTS,
    FILE_VERSIONS,
    LAUNCH_RECORD,
    NOTES,
    OUTCOMES,
    PLATFORM_PAUSE,
    POSTED,
    POSTINGS,
    PUBLIC_NOTES,
    PUBLIC_RESEARCH_REVOCATIONS,
    PURSE,
    QUOTA,
    REPORT_MEMORY,
    RESEARCH_GENOME,
    REVOKED_BY_KEEPER,
    REVOKED_BY_RESEARCH,
    REVOKED_FOR_ALL,
    TERMS,
    TICK_LETTERS,
    TREASURY,
    TRUSTED_MEMORY,
    UNTRUSTED_MEMORY,
    VERSION_COUNT,
    entriesOf('purse'),
    entriesOf('treasury'),
    pagesOn('holders'),
    pagesOn('payout'),
  ].map((shelf) => [shelf]),
  ...[errandsOf, resultsOf, roundsOf].map((shelfOf) => WORKERS.map(shelfOf)),
  ...[daysBy, figuresBy, noticesBy, publicEntriesBy, revisionsBy, ticksBy, vitalsBy].map(
    (shelfBy) => WRITERS.map(shelfBy),
  ),
];

/** The shelf and mind of one of LevelDB's pairs. */
export function placeOf([key, { pk }]) {
  const [, prefix, mint] = /^(.*)#(\w*)$/.exec(pk.S);
  const shelf = KINDS.flat().find(
    (each) =>
      key.startsWith(`item-Minds${each.table}Table`) &&
      each.prefix === prefix &&
      !each.shared === Boolean(mint),
  );
  if (!shelf) throw new Error(`This release has no shelf for ${pk.S}.`);
  return { shelf, mint };
}
