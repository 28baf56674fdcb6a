import { isDeepStrictEqual } from 'node:util';
import type { Address } from '@solana/kit';
import { emptyTreasury, TREASURY } from '../../../functions/core/books/treasury.ts';
import { inTime } from '../../../functions/core/chain/rpc.ts';
import {
  DIRECTORY,
  directoryKey,
  LAUNCH_RECORD,
  type LaunchRecord,
} from '../../../functions/core/mind/launch-record.ts';
import { TERMS } from '../../../functions/core/mind/terms.ts';
import { emptyPurse, PURSE } from '../../../functions/core/purse/purse.ts';
import { openStore } from '../../../functions/core/store/store.ts';
import { chainOf } from '../chain.ts';
import { invoke } from '../invoke.ts';
import type { Platform } from '../platform.ts';
import { chooseModel } from './choose-model.ts';
import { termsOf, type LaunchFile } from './launch-file.ts';
import { ensureSchedule } from './schedule.ts';

export interface Launched {
  record: LaunchRecord;
  /** False when an earlier run had written the record. */
  isNew: boolean;
}

/** Each step can be repeated, so running it again finishes a launch that was cut short. */
export async function launchMind(platform: Platform, file: LaunchFile): Promise<Launched> {
  const mint = await mintOf(platform, file);
  const store = openStore(platform.database, mint);
  const { wallet } = await invoke<{ wallet: Address }>(platform, 'settle', { walletOf: mint });
  const terms = termsOf(file);
  const own = terms.limits.payees.find(({ address }) => address === wallet || address === mint);
  if (own)
    throw new Error(`The payee ${own.name} has the address of this mind's own wallet or mint.`);

  const launched = await store.transact(async (transaction) => {
    const earlier = await transaction.find(LAUNCH_RECORD);
    if (earlier) {
      const { thinking, limits } = await transaction.read(TERMS);
      const was = { ...earlier, model: earlier.model.id, thinking, limits };
      const differing = (
        ['name', 'symbol', 'model', 'persona', 'thinking', 'limits'] as const
      ).filter((key) => !isDeepStrictEqual(was[key], { ...file, ...terms }[key]));
      if (differing.length === 0) return { record: earlier, isNew: false };
      throw new Error(
        `${earlier.symbol} (${mint}) already has a mind, and its record is written once. This file differs in: ${differing.join(', ')}.`,
      );
    }
    const { name, symbol, persona } = file;
    const record = {
      mint,
      wallet,
      name,
      symbol,
      persona,
      model: chooseModel(file.model, platform.now()),
      launchedAt: platform.now(),
    };
    transaction.write(LAUNCH_RECORD, record);
    transaction.write(TERMS, terms);
    transaction.write(PURSE, emptyPurse());
    transaction.write(TREASURY, emptyTreasury());
    transaction.append(DIRECTORY, directoryKey(symbol, mint), { mint, name, symbol });
    return { record, isNew: true };
  });
  await ensureSchedule(platform, mint, terms.thinking);
  return launched;
}

async function mintOf(platform: Platform, { mint, name, symbol }: LaunchFile): Promise<Address> {
  if (!mint && platform.control) return platform.control('mint', { name, symbol });
  if (!mint)
    throw new Error("On AWS the launch file needs `mint`, the address of the mind's token.");
  const { value } = await (
    await chainOf(platform)
  )
    .getAccountInfo(mint, { encoding: 'base64' })
    .send(inTime());
  if (!value?.owner.startsWith('Token'))
    throw new Error(`There is no token with the mint ${mint} on this platform's chain.`);
  return mint;
}
