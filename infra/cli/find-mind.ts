import { addressSchema } from '../../functions/core/chain/address.ts';
import { counted } from '../../functions/core/counted.ts';
import {
  DIRECTORY,
  directoryKey,
  LAUNCH_RECORD,
  type Listing,
} from '../../functions/core/mind/launch-record.ts';
import { inParallel } from '../../functions/core/store/in-parallel.ts';
import { queryItems, type Range } from '../../functions/core/store/items.ts';
import { openStore, type Store } from '../../functions/core/store/store.ts';
import type { Platform } from './platform.ts';
import { startProgress } from './progress.ts';

const MOST_NAME_CHARACTERS = 64;

export type Mind = Listing & { store: Store };

async function listed({ database }: Platform, range?: Range): Promise<Mind[]> {
  const listings = await Array.fromAsync(
    queryItems({ database, shelf: DIRECTORY, mint: '' }, range),
  );
  return listings.map((listing) => ({ ...listing, store: openStore(database, listing.mint) }));
}

export const allMinds = (platform: Platform): Promise<Mind[]> => listed(platform);

export const withSymbol = (platform: Platform, symbol: string): Promise<Mind[]> =>
  listed(platform, { startsWith: directoryKey(symbol) });

/** By mint address, or by a symbol that only one mind has. */
export async function findMind(platform: Platform, typed: string): Promise<Mind> {
  const name = typed.trim().slice(0, MOST_NAME_CHARACTERS);
  const mint = addressSchema.safeParse(name).data;
  if (mint) {
    const store = openStore(platform.database, mint);
    const record = await store.find(LAUNCH_RECORD);
    if (record) return { mint, name: record.name, symbol: record.symbol, store };
  }
  const matches = await withSymbol(platform, name.replace(/^\$/, '').normalize());
  const [match] = matches;
  if (!match)
    throw new Error(
      `There is no mind "${name}" on ${platform.label}. \`minds list\` shows them all.`,
    );
  if (matches.length === 1) return match;
  const choices = matches.map((each) => `\n  ${each.mint}  ${each.name}`).join('');
  throw new Error(
    `${matches.length} minds have the symbol ${match.symbol}. Give a mint address:${choices}`,
  );
}

/** A few minds at a time, with results in order, and with progress if it takes long. */
export async function forEachMind<Result>(
  minds: readonly Mind[],
  work: (mind: Mind) => Promise<Result>,
): Promise<Result[]> {
  let done = 0;
  const words = (): string => `${done} of ${counted(minds.length, 'mind')}`;
  using progress = startProgress(words());
  return await inParallel(minds, async (mind) => {
    const result = await work(mind);
    done++;
    progress.show(words());
    return result;
  });
}

export function assertOneOrAll(name: string | undefined, all = false): void {
  if ((name === undefined) !== all) throw new Error('Name one mind, or give --all.');
}
