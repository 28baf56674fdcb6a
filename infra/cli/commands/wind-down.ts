import { TREASURY } from '../../../functions/core/books/treasury.ts';
import { WIND_DOWN_DELAY_MS } from '../../../functions/core/books/wind-down.ts';
import { viewWallet } from '../../../functions/core/chain/wallet-view.ts';
import { LAUNCH_RECORD } from '../../../functions/core/mind/launch-record.ts';
import { isStopped, isWoundDown, windDownOf } from '../../../functions/core/mind/state.ts';
import { readTerms, TERMS, type WindDown } from '../../../functions/core/mind/terms.ts';
import { formatSol } from '../../../functions/core/money.ts';
import { PURSE } from '../../../functions/core/purse/purse.ts';
import { publishNotice } from '../../../functions/core/record/notices.ts';
import { isoTime } from '../../../functions/core/time.ts';
import { chainOf } from '../chain.ts';
import { findMind } from '../find-mind.ts';
import { askSettle } from '../invoke.ts';
import { print, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { oneLine } from '../terminal.ts';
import { windDownWords } from '../views/status.ts';

export async function windDown(
  options: GlobalOptions & { to: WindDown['to']; cancel?: boolean },
  name: string,
): Promise<void> {
  const platform = await connect(options);
  const { store, mint, symbol } = await findMind(platform, name);
  if (options.to === 'burn' && !options.cancel) {
    const { market } = await viewWallet(await chainOf(platform), {
      record: await store.read(LAUNCH_RECORD),
      leastSlot: 0n,
      now: platform.now(),
    });
    if (market.venue === 'none' || market.unfit)
      throw new Error(`${symbol} cannot be bought on pump.fun. Wind it down with --to holders.`);
  }

  const [termsBefore, purseBefore] = await Promise.all([
    readTerms(store, platform.now()),
    store.read(PURSE),
  ]);
  if (
    !options.cancel &&
    isStopped(termsBefore, purseBefore) &&
    !windDownOf(termsBefore, purseBefore)
  )
    await askSettle(platform, { ask: 'countHolders', mint });

  const planned = await store.transact(async (transaction) => {
    const now = platform.now();
    const [terms, purse] = await Promise.all([
      readTerms(transaction, now),
      transaction.read(PURSE),
    ]);
    const standing = windDownOf(terms, purse);
    if (isWoundDown(terms, purse, now))
      throw new Error(`${symbol} is already wound down, which is for good.`);
    if (options.cancel && !standing) throw new Error(`${symbol} has no wind-down to call off.`);
    if (!isStopped(terms, purse))
      throw new Error(
        `Only a halted or paused mind can be wound down. Run \`minds pause ${symbol}\` first.`,
      );
    if (!options.cancel && standing?.to === options.to) return standing;

    const next = options.cancel
      ? undefined
      : { to: options.to, announcedAt: now, effectiveAt: now + WIND_DOWN_DELAY_MS };
    transaction.write(TERMS, { ...terms, windDown: next });
    publishNotice(
      transaction,
      'keeper',
      next
        ? `The keeper announced a wind-down: ${windDownWords(next.to, isoTime(next.effectiveAt))}.`
        : 'The keeper called off the wind-down.',
      now,
    );
    return next;
  });

  const effectiveAt = planned && isoTime(planned.effectiveAt);
  const treasurySol = formatSol((await store.read(TREASURY)).treasuryLamports);
  print(
    options,
    { mint, to: planned?.to, effectiveAt, treasurySol, platform: platform.label },
    planned && effectiveAt
      ? `Announced the wind-down of ${oneLine(symbol)} (${treasurySol} SOL) on ${platform.label}: ${windDownWords(planned.to, effectiveAt)}.\nUntil then, \`minds resume\` or --cancel calls it off. After that it is for good.`
      : `Called off the wind-down of ${oneLine(symbol)} on ${platform.label}.`,
  );
}
