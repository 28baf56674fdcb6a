import { stringify } from 'csv-stringify/sync';
import { ACCOUNT_UNITS, formatAmount, UNIT_NAMES } from '../../../functions/core/books/accounts.ts';
import { publishedEntries, type Entry } from '../../../functions/core/books/ledger.ts';
import { isoTime } from '../../../functions/core/time.ts';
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
  const entries = publishedEntries(store, options.last);
  if (!options.csv)
    return printEach(options, entries, {
      json: (entry) => [shown(entry)],
      words: entryWords,
      none: 'Its books have no entry yet.',
    });

  await write(stringify([COLUMNS]));
  for await (const entry of entries) {
    const { transfers, ...rest } = shown(entry);
    await write(
      stringify(
        transfers.map((transfer) => ({ ...rest, ...transfer })),
        { columns: COLUMNS, escape_formulas: true },
      ),
    );
  }
}

type ShownEntry = Omit<Entry, 'at' | 'transfers'> & {
  at: string;
  transfers: Record<'from' | 'to' | 'amount' | 'unit', string>[];
};

function shown(entry: Entry): ShownEntry {
  return {
    ...entry,
    at: isoTime(entry.at),
    transfers: entry.transfers.map(({ from, to, amount }) => ({
      from,
      to,
      amount: formatAmount(from, amount),
      unit: UNIT_NAMES[ACCOUNT_UNITS[from]],
    })),
  };
}

function entryWords(entry: Entry): string {
  const { at, kind, tick = '', transfers } = shown(entry);
  const heading = `${shortTime(at)}  ${`${kind} ${tick}`.padEnd(22)}`;
  return transfers
    .map(
      ({ from, to, amount, unit }, index) =>
        `${index === 0 ? heading : ' '.repeat(heading.length)}${amount.padStart(16)} ${unit}  ${from} -> ${to}`,
    )
    .join('\n');
}
