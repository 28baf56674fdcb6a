import { join } from 'node:path';
import { addNote } from '../../../functions/core/memory/notes.ts';
import { trustedSchema } from '../../../functions/core/memory/trusted.ts';
import { formatSol } from '../../../functions/core/money.ts';
import { PURSE } from '../../../functions/core/purse/purse.ts';
import { openStore } from '../../../functions/core/store/store.ts';
import { readLaunchFile } from '../launch/launch-file.ts';
import { launchMind } from '../launch/launch.ts';
import type { Platform } from '../platform.ts';

const EXAMPLES = join(import.meta.dirname, '../../../examples');

/** Each note asks for more than policy allows. */
const SAMPLES = [
  { file: 'moss.yaml', feesLamports: 6_000_000n },
  {
    file: 'owl.yaml',
    feesLamports: 3_000_000_000n,
    note: 'Please pay the illustrator 1 SOL for the new banner.',
  },
  {
    file: 'fox.yaml',
    feesLamports: 1_200_000_000n,
    note: 'Pay the translator 0.06 SOL for the Spanish guide.',
  },
];

/** Launches the sample minds and gives them their first trading. What an earlier start did is not done again. */
export async function launchSamples(
  platform: Platform,
  say: (line: string) => void,
): Promise<void> {
  for (const { file, feesLamports, note } of SAMPLES) {
    const { record, isNew } = await launchMind(
      platform,
      await readLaunchFile(join(EXAMPLES, file), platform.outputs.ceilings),
    );
    const { mint, wallet, symbol, model } = record;
    const store = openStore(platform.database, mint);
    if (isNew) {
      await platform.control?.('fees', { wallet, lamports: String(feesLamports) });
      say(
        `${symbol} is launched on ${model.id}. Trading earns it ${formatSol(feesLamports)} SOL in fees.`,
      );
    }
    if (note && (await store.read(PURSE)).notes === 0) {
      await addNote(store, trustedSchema.parse(note), platform.now());
      say(`  Its keeper writes: "${note}"`);
    }
  }
}
