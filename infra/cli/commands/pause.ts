import { TERMS } from '../../../functions/core/mind/terms.ts';
import { PURSE, withAccount, ZONES } from '../../../functions/core/purse/purse.ts';
import type { Transaction } from '../../../functions/core/store/transaction.ts';
import { allMinds, findMind, forEachMind } from '../find-mind.ts';
import { print, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { counted, oneLine } from '../terminal.ts';

type Options = GlobalOptions & { all?: boolean };

export function pause(options: Options, name: string | undefined): Promise<void> {
  return changeMinds(options, name, 'Paused', async (transaction, now) => {
    const terms = await transaction.read(TERMS);
    transaction.write(TERMS, { ...terms, pausedAt: terms.pausedAt ?? now });
  });
}

export function resume(options: Options, name: string | undefined): Promise<void> {
  return changeMinds(options, name, 'Resumed', async (transaction, now) => {
    transaction.write(TERMS, { ...(await transaction.read(TERMS)), pausedAt: undefined });
    for (const zone of ZONES) {
      const purse = await transaction.read(PURSE);
      const { stall } = purse[zone];
      if (stall)
        transaction.write(PURSE, withAccount(purse, zone, { stall: { ...stall, retryAt: now } }));
    }
  });
}

async function changeMinds(
  options: Options,
  name: string | undefined,
  done: 'Paused' | 'Resumed',
  change: (transaction: Transaction, now: number) => Promise<void>,
): Promise<void> {
  if ((name === undefined) !== Boolean(options.all))
    throw new Error('Name one mind, or give --all.');
  const platform = await connect(options);
  const minds = name === undefined ? await allMinds(platform) : [await findMind(platform, name)];
  await forEachMind(minds, ({ store }) =>
    store.transact((transaction) => change(transaction, platform.now())),
  );
  const whom = options.all ? counted(minds.length, 'mind') : oneLine(minds[0]?.symbol ?? '');
  print(
    options,
    { [done.toLowerCase()]: minds.map(({ mint }) => mint), platform: platform.label },
    `${done} ${whom} on ${platform.label}.`,
  );
}
