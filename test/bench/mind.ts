import { TREASURY } from '../../functions/core/books/treasury.ts';
import { addErrand } from '../../functions/core/errands/send.ts';
import { NO_PROVENANCE } from '../../functions/core/provenance/lineage.ts';
import { PURSE, withAccount } from '../../functions/core/purse/purse.ts';
import { QUOTA } from '../../functions/errand/models/quota.ts';
import { delivery } from './instance.ts';

/** A mind that can be given the same job again and again. Each method gives the job's event. */
export async function mindOf(store) {
  const { mint } = store;
  const [firstPurse, firstBooks] = [await store.read(PURSE), await store.read(TREASURY)];
  return {
    store,
    mint,
    /** Its money is put back as it was at first. Unless it has just woken, it has no recent ticks to go by. */
    callTick: (zone, reason = 'woke') =>
      store.transact(async (transaction) => {
        const [purse] = [await transaction.read(PURSE), await transaction.read(TREASURY)];
        const { endedTicks, notesSeen, recentTicks } = purse[zone];
        const account = {
          ...firstPurse[zone],
          endedTicks,
          notesSeen,
          recentTicks: reason === 'woke' ? recentTicks : [],
          justWoke: true,
          openTick: { reason, calledAt: Date.now(), calls: 0, spentNanoUsd: 0n },
        };
        transaction.write(PURSE, { ...withAccount(purse, zone, account), errands: [] });
        transaction.write(TREASURY, firstBooks);
        return delivery({ job: 'tick', mint, tick: endedTicks + 1 });
      }),
    callErrand: (mode) =>
      store.transact(async (transaction) => {
        transaction.write(PURSE, { ...(await transaction.read(PURSE)), errands: [] });
        const quota = await transaction.find(QUOTA);
        if (quota) transaction.write(QUOTA, { ...quota, lastMinute: [], today: {} });
        const asked = { mode, question: 'Look.', budgetNanoUsd: 0n, askedBy: 'keeper' };
        await addErrand(transaction, { ...NO_PROVENANCE, ...asked }, Date.now());
        const { errandsSent } = await transaction.read(PURSE);
        return delivery({ job: 'errand', mint, errand: errandsSent });
      }),
  };
}
