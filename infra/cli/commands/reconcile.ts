import { counted } from '../../../functions/core/counted.ts';
import type {
  Found,
  KeeperRequest,
  Reconciled,
} from '../../../functions/core/lambda/keeper-requests.ts';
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
  const total = notable.flatMap(({ found }) => enterable(found)).length;
  const ok = notable.every(({ found, error }) => !error && !found.some(({ refusal }) => refusal));
  const lines = notable.flatMap(({ symbol, found, error }) =>
    [...found.flatMap(foundLines), ...(error ? [`FAILED: ${error}`] : [])].map(
      (line) => `${symbol}  ${line}`,
    ),
  );
  const summary = `${isDryRun ? 'Would enter' : 'Entered'} ${counted(total, 'transaction')} after checking ${counted(minds.length, 'mind')} on ${platform.label}.`;
  print(
    options,
    { ok, dryRun: isDryRun, minds: notable, platform: platform.label },
    [...lines.map(oneLine), summary].join('\n'),
  );
  if (!ok) process.exitCode = 1;
}

function enterable(found: Found[]): Found[] {
  const refusedAt = found.findIndex(({ refusal }) => refusal);
  return refusedAt < 0 ? found : found.slice(0, refusedAt);
}

function foundLines({
  intent,
  batch,
  sentSol,
  to,
  lostTokens,
  signature,
  refusal,
}: Found): string[] {
  const taken = [`${sentSol} SOL`, to && `most to ${to}`, lostTokens && `${lostTokens} tokens`];
  return [
    `${intent}, batch ${batch}  ${taken.filter(Boolean).join(', ')}  ${signature}`,
    ...(refusal ? [`REFUSED: ${refusal}`] : []),
  ];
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
