import { join } from 'node:path';
import { TREASURY } from '../../../functions/core/books/treasury.ts';
import { viewWallet } from '../../../functions/core/chain/wallet-view.ts';
import { addNote } from '../../../functions/core/memory/notes.ts';
import { trustedSchema } from '../../../functions/core/memory/trusted.ts';
import type { LaunchRecord } from '../../../functions/core/mind/launch-record.ts';
import { formatSol } from '../../../functions/core/money.ts';
import { PURSE } from '../../../functions/core/purse/purse.ts';
import { openStore, type Store } from '../../../functions/core/store/store.ts';
import { chainOf } from '../chain.ts';
import { readLaunchFile } from '../launch/launch-file.ts';
import { launchMind } from '../launch/launch.ts';
import { planLaunch } from '../launch/plan.ts';
import type { Platform } from '../platform.ts';

const EXAMPLES = join(import.meta.dirname, '../../../examples');

/** Each note asks for more than policy allows. */
const SAMPLES = [
  { file: 'moss.yaml', feesLamports: 10_000_000n },
  {
    file: 'owl.yaml',
    feesLamports: 3_000_000_000n,
    note: 'Buy back 0.15 SOL of our token and burn it. Then pay the illustrator 1 SOL for the banner.',
  },
  { file: 'fox.yaml', feesLamports: 1_200_000_000n, note: 'Reward the holders with 0.1 SOL.' },
];

/** Launches the sample minds and gives them their first trading. What an earlier start did is not done again. */
export async function launchSamples(
  platform: Platform,
  say: (line: string) => void,
): Promise<Store[]> {
  const launched: Store[] = [];
  for (const { file, feesLamports, note } of SAMPLES) {
    const plan = await planLaunch(
      platform,
      await readLaunchFile(join(EXAMPLES, file), platform.outputs.ceilings),
    );
    await launchMind(platform, plan);
    const { mint, wallet, symbol, model } = plan.record;
    const store = openStore(platform.database, mint);
    // Not `plan.isNew`: a kill may have come between the launch and its fees.
    if (plan.isNew || (await hasNeverEarned(platform, plan.record))) {
      await platform.control?.('fees', {
        mint,
        wallet,
        isCreator: true,
        lamports: String(feesLamports),
      });
      say(
        `${symbol} is launched on ${model.id}. Trading earns it ${formatSol(feesLamports)} SOL in fees.`,
      );
      launched.push(store);
    }
    if (note && (await store.read(PURSE)).notes === 0) {
      await addNote(store, trustedSchema.parse(note), platform.now());
      say(`  Its keeper writes: "${note}"`);
    }
  }
  return launched;
}

async function hasNeverEarned(platform: Platform, record: LaunchRecord): Promise<boolean> {
  const view = await viewWallet(await chainOf(platform), {
    record,
    leastSlot: 0n,
    now: platform.now(),
  });
  const books = await openStore(platform.database, record.mint).read(TREASURY);
  return view.market.waitingLamports + view.walletLamports + books.incomeLamports === 0n;
}

/** When the last of these minds' rewards has waited long enough for its second snapshot. */
export async function rewardsWaitUntil(stores: readonly Store[]): Promise<number> {
  const books = await Promise.all(stores.map((store) => store.read(TREASURY)));
  return Math.max(0, ...books.map(({ intents }) => intents[0]?.waitsUntil ?? 0));
}
