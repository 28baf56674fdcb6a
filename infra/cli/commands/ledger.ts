import { stringify } from 'csv-stringify/sync';
import { publishedEntries } from '../../../functions/core/books/ledger.ts';
import { shownEntry, type ShownEntry } from '../../../functions/core/books/shown-entry.ts';
import { LAUNCH_RECORD } from '../../../functions/core/mind/launch-record.ts';
import { findMind } from '../find-mind.ts';
import { printEach, write, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { shortTime } from '../terminal.ts';

const COLUMNS = ['at', 'key', 'kind', 'from', 'to', 'amount', 'unit', 'tick', 'signature'];

export async function ledger(
  options: GlobalOptions & { last?: number; csv?: boolean },
  name: string,
): Promise<void> {
  if (options.csv && options.json) throw new Error('Give --csv or --json, not both.');
  const { store } = await findMind(await connect(options), name);
  const { decimals } = (await store.read(LAUNCH_RECORD)).token;
  const entries = publishedEntries(store, options);
  if (!options.csv)
    return printEach(options, entries, {
      json: (entry) => [shownEntry(entry, decimals)],
      words: (entry) => entryWords(shownEntry(entry, decimals)),
      none: 'Its books have no entry yet.',
    });

  await write(stringify([COLUMNS]));
  for await (const entry of entries) {
    const { transfers, ...rest } = shownEntry(entry, decimals);
    await write(
      stringify(
        transfers.map((transfer) => ({ ...rest, ...transfer })),
        { columns: COLUMNS, escape_formulas: true },
      ),
    );
  }
}

function entryWords({ at, kind, tick = '', cachedTokens, transfers }: ShownEntry): string {
  const heading = `${shortTime(at)}  ${`${kind} ${tick}`.padEnd(22)}`;
  return transfers
    .map(
      ({ from, to, amount, unit }, index) =>
        `${index === 0 ? heading : ' '.repeat(heading.length)}${amount.padStart(16)} ${unit.padEnd(6)}  ${from} -> ${to}${index === 0 && cachedTokens ? ` (${cachedTokens} tokens cached)` : ''}`,
    )
    .join('\n');
}
