import { counted } from '../../../functions/core/counted.ts';
import type { KeeperRequest, Reconciled } from '../../../functions/core/lambda/keeper-requests.ts';
import { explain } from '../failure.ts';
import { allMinds, assertOneOrAll, findMind, forEachMind, type Mind } from '../find-mind.ts';
import { invoke } from '../invoke.ts';
import { print, type GlobalOptions } from '../output.ts';
import { connect, type Platform } from '../platform.ts';
import { operationsOf } from '../release.ts';
import { oneLine } from '../terminal.ts';

/** Each lasts up to five minutes. */
const MOST_ROUNDS = 12;

type Outcome = Pick<Mind, 'mint' | 'symbol'> & Pick<Reconciled, 'found'> & { error?: string };

export async function reconcile(
  options: GlobalOptions & { all?: boolean; dryRun?: boolean },
  name: string | undefined,
): Promise<void> {
  assertOneOrAll(name, options.all);
  const platform = await connect(options);
  operationsOf(platform);
  const minds = name === undefined ? await allMinds(platform) : [await findMind(platform, name)];
  const isDryRun = options.dryRun ?? false;
  const outcomes = await forEachMind(minds, (mind) => reconcileMind(platform, mind, isDryRun));

  const notable = outcomes.filter(({ found, error }) => found.length > 0 || error);
  const total = notable.reduce((sum, { found }) => sum + found.length, 0);
  const ok = notable.every(({ error }) => !error);
  const lines = notable.flatMap(({ symbol, found, error }) => [
    ...found.map(
      (each) =>
        `${symbol}  ${each.intent}, batch ${each.batch}  ${each.sentSol} SOL${each.to ? `, most to ${each.to}` : ''}  ${each.signature}`,
    ),
    ...(error ? [`${symbol}  FAILED: ${error}`] : []),
  ]);
  const summary = `${isDryRun ? 'Would enter' : 'Entered'} ${counted(total, 'transaction')} after checking ${counted(minds.length, 'mind')} on ${platform.label}.`;
  print(
    options,
    { ok, dryRun: isDryRun, minds: notable, platform: platform.label },
    [...lines.map(oneLine), summary].join('\n'),
  );
  if (!ok) process.exitCode = 1;
}

async function reconcileMind(
  platform: Platform,
  { mint, symbol }: Mind,
  isDryRun: boolean,
): Promise<Outcome> {
  const request: KeeperRequest = { ask: 'reconcile', mint, isDryRun };
  const outcome: Outcome = { mint, symbol, found: [] };
  try {
    for (let round = 0; round < (isDryRun ? 1 : MOST_ROUNDS); round++) {
      const { found, isDone } = await invoke<Reconciled>(platform, 'settle', request);
      outcome.found.push(...found);
      if (isDone) return outcome;
    }
    return { ...outcome, error: "The wallet's history was not read to its end. Run this again." };
  } catch (error) {
    return { ...outcome, error: explain(error) };
  }
}
