import { isWoundDown, windDownOf } from '../../../functions/core/mind/state.ts';
import { readTerms, TERMS, type Terms } from '../../../functions/core/mind/terms.ts';
import { PURSE, withAccount, ZONES, type Purse } from '../../../functions/core/purse/purse.ts';
import { publishNotice } from '../../../functions/core/record/notices.ts';
import type { Transaction } from '../../../functions/core/store/transaction.ts';
import { allMinds, findMind, forEachMind } from '../find-mind.ts';
import { print, remark, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { counted, oneLine } from '../terminal.ts';

type Options = GlobalOptions & { all?: boolean };
type Change = (
  transaction: Transaction,
  mind: { symbol: string; terms: Terms; purse: Purse },
  now: number,
) => void;

export function pause(options: Options, name: string | undefined): Promise<void> {
  return changeMinds(options, name, 'Paused', (transaction, { terms }, now) => {
    if (terms.pausedAt !== undefined) return;
    transaction.write(TERMS, { ...terms, pausedAt: now });
    publishNotice(transaction, 'keeper', 'The keeper paused the mind.', now);
  });
}

export function resume(options: Options, name: string | undefined): Promise<void> {
  return changeMinds(options, name, 'Resumed', (transaction, { symbol, terms, purse }, now) => {
    if (purse.haltedAt !== undefined) remark(`${symbol} stays halted until its model returns.`);
    if (windDownOf(terms, purse)) remark(`This calls off the wind-down of ${symbol}.`);
    const retrying = ZONES.reduce((changed, zone) => {
      const { stall } = purse[zone];
      return stall ? withAccount(changed, zone, { stall: { ...stall, retryAt: now } }) : changed;
    }, purse);
    if (retrying !== purse) transaction.write(PURSE, retrying);
    if (terms.pausedAt === undefined && !windDownOf(terms, purse)) return;
    transaction.write(TERMS, { ...terms, pausedAt: undefined, windDown: undefined });
    publishNotice(
      transaction,
      'keeper',
      `The keeper resumed the mind${windDownOf(terms, purse) ? ', which calls off its wind-down' : ''}.`,
      now,
    );
  });
}

async function changeMinds(
  options: Options,
  name: string | undefined,
  done: 'Paused' | 'Resumed',
  change: Change,
): Promise<void> {
  if ((name === undefined) !== Boolean(options.all))
    throw new Error('Name one mind, or give --all.');
  const platform = await connect(options);
  const minds = name === undefined ? await allMinds(platform) : [await findMind(platform, name)];
  const outcomes = await forEachMind(minds, (mind) =>
    mind.store.transact(async (transaction) => {
      const now = platform.now();
      const [terms, purse] = await Promise.all([
        readTerms(transaction, now),
        transaction.read(PURSE),
      ]);
      if (options.all && done === 'Resumed' && windDownOf(terms, purse)) {
        remark(`${mind.symbol} is left to its wind-down.`);
        return [];
      }
      if (!isWoundDown(terms, purse, now)) change(transaction, { ...mind, terms, purse }, now);
      else if (options.all) return [];
      else throw new Error(`${mind.symbol} is wound down, which is for good.`);
      return [mind];
    }),
  );
  const changed = outcomes.flat();
  const whom = options.all ? counted(changed.length, 'mind') : oneLine(changed[0]?.symbol ?? '');
  print(
    options,
    { [done.toLowerCase()]: changed.map(({ mint }) => mint), platform: platform.label },
    `${done} ${whom} on ${platform.label}.`,
  );
}
