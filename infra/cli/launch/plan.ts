import { createHash } from 'node:crypto';
import type { Address } from '@solana/kit';
import { readAccounts } from '../../../functions/core/chain/accounts.ts';
import { PUMP_DECIMALS } from '../../../functions/core/chain/pump/create.ts';
import { UNFIT } from '../../../functions/core/chain/pump/market.ts';
import type { SolanaRpc } from '../../../functions/core/chain/rpc.ts';
import {
  decodeMint,
  TOKEN_2022_PROGRAM,
  WRAPPED_SOL,
} from '../../../functions/core/chain/token.ts';
import { viewWallet } from '../../../functions/core/chain/wallet-view.ts';
import { LAUNCH_RECORD, type LaunchRecord } from '../../../functions/core/mind/launch-record.ts';
import type { Settings } from '../../../functions/core/mind/terms.ts';
import { openStore } from '../../../functions/core/store/store.ts';
import { chainOf, feePayerWords, readFeePayer } from '../chain.ts';
import { askSettle } from '../invoke.ts';
import type { Platform } from '../platform.ts';
import { checkPayees } from '../settings/edits.ts';
import { assertCanThink, chooseModel } from './choose-model.ts';
import type { LaunchFile } from './launch-file.ts';

export interface LaunchPlan {
  record: LaunchRecord;
  settings: Settings;
  /** False when an earlier run wrote the record. */
  isNew: boolean;
}

/** Works out and checks all of a launch, and changes nothing. */
export async function planLaunch(platform: Platform, file: LaunchFile): Promise<LaunchPlan> {
  const { name, symbol, persona, settings, uri = '' } = file;
  // A token is known by its name and symbol, so that editing the rest of the file cannot launch a second one.
  const launchId = createHash('sha256')
    .update(JSON.stringify([name.toLowerCase(), symbol.toUpperCase()]))
    .digest('hex');
  const mint = file.mint ?? (await askSettle(platform, { ask: 'mint', launchId }));
  const earlier = await openStore(platform.database, mint).find(LAUNCH_RECORD);
  if (earlier) {
    assertSameMind(earlier, file);
    return { record: earlier, settings, isNew: false };
  }

  const model = chooseModel(file.model, platform.now());
  assertCanThink(model, persona, settings.thinking);
  if (!file.mint && !uri && !platform.control) {
    throw new Error(
      "On AWS the launch file needs `uri`, the address of the new token's metadata, or `mint`, an existing token.",
    );
  }
  const [wallet, rpc] = await Promise.all([
    askSettle(platform, { ask: 'wallet', mint }),
    chainOf(platform),
  ]);
  await checkPayees(rpc, settings.limits.payees, { mint, wallet });
  const common = { mint, wallet, name, symbol, persona, model, launchedAt: platform.now() };

  if (file.mint) {
    const record = { ...common, token: await existingToken(rpc, mint) };
    const { unfit } = (await viewWallet(rpc, { record, leastSlot: 0n, now: platform.now() }))
      .market;
    if (unfit) throw new Error(`The coin ${mint} cannot have a mind: ${UNFIT[unfit]}.`);
    return { record, settings, isNew: true };
  }
  const feePayer = await readFeePayer(platform, rpc);
  if (feePayer.isLow) throw new Error(`Nothing was launched. ${feePayerWords(feePayer)}`);
  const token = { program: TOKEN_2022_PROGRAM, decimals: PUMP_DECIMALS };
  return { record: { ...common, token, creation: { launchId, uri } }, settings, isNew: true };
}

export function assertSameMind(
  earlier: LaunchRecord,
  file: Pick<LaunchFile, 'name' | 'symbol' | 'model' | 'persona' | 'uri'>,
): void {
  const was = { ...earlier, model: earlier.model.id, uri: earlier.creation?.uri || undefined };
  const differing = (['name', 'symbol', 'model', 'persona', 'uri'] as const).filter(
    (key) => was[key] !== file[key],
  );
  if (differing.length === 0) return;
  throw new Error(
    `${earlier.symbol} (${earlier.mint}) already has a mind, and its record is written once. This file differs in: ${differing.join(', ')}.`,
  );
}

async function existingToken(rpc: SolanaRpc, mint: Address): Promise<LaunchRecord['token']> {
  if (mint === WRAPPED_SOL) throw new Error('Wrapped SOL cannot have a mind.');
  const token = decodeMint((await readAccounts(rpc, [mint])).accounts.get(mint));
  if (!token) throw new Error(`There is no token with the mint ${mint} on this platform's chain.`);
  return { program: token.tokenProgram, decimals: token.decimals };
}
