import { postEntry, type Writer } from '../books/ledger.ts';
import { errandId } from '../errands/errand.ts';
import { least, nanoUsd, type NanoUsd } from '../money.ts';
import type { Store } from '../store/store.ts';
import { isoTime, utcDay } from '../time.ts';
import { spentToday } from './allowance.ts';
import { PURSE, tickId, withAccount, withErrand, type Hold, type Zone } from './purse.ts';

export interface Charge {
  zone: Zone;
  hold: Hold;
  /** `unknowable` charges the whole hold, and the entry says so. */
  cost: NanoUsd | 'unknowable';
  /** Of its prompt, read from the host's cache. */
  cachedTokens?: number;
  writer: Writer;
}

export const sameCall = (a: Hold, b: Hold): boolean =>
  a.tick === b.tick && a.errand === b.errand && a.call === b.call;

/** With the id on the hold, the cost can be looked up whatever becomes of the function that called. */
export function saveGenerationId(
  store: Store,
  zone: Zone,
  hold: Hold,
  generationId: string,
): Promise<void> {
  return store.transact(async (transaction) => {
    const purse = await transaction.read(PURSE);
    const holds = purse[zone].holds.map((open) =>
      sameCall(open, hold) ? { ...open, generationId } : open,
    );
    transaction.write(PURSE, withAccount(purse, zone, { holds }));
  });
}

/**
 * Turns a hold into a charge, once. It needs no lease: a call is owed for even when its tick has
 * lost the lane. What a call cost beyond its hold is the keeper's expense.
 */
export function chargeHold(store: Store, charge: Charge): Promise<void> {
  const { zone, hold, cost, cachedTokens, writer } = charge;
  return store.transact(async (transaction) => {
    const purse = await transaction.read(PURSE);
    const account = purse[zone];
    if (!account.holds.some((open) => sameCall(open, hold))) return;

    const now = Date.now();
    const billed = cost === 'unknowable' ? hold.amountNanoUsd : cost;
    const charged = least(billed, hold.amountNanoUsd);
    const { openTick } = account;
    const errand = purse.errands.find(({ number }) => number === hold.errand);
    const counted = errand
      ? withErrand(purse, errand.number, { spentNanoUsd: nanoUsd(errand.spentNanoUsd + charged) })
      : purse;
    const tick = hold.errand === undefined ? tickId(zone, hold.tick) : errandId(hold.errand);
    const kind = hold.isSearch ? 'search' : 'thinking';
    const to = hold.isSearch ? 'search' : 'openrouter';
    transaction.write(
      PURSE,
      withAccount(counted, zone, {
        balanceNanoUsd: nanoUsd(account.balanceNanoUsd - charged),
        spentNanoUsd: nanoUsd(account.spentNanoUsd + charged),
        holds: account.holds.filter((open) => !sameCall(open, hold)),
        today: { day: utcDay(now), spentNanoUsd: nanoUsd(spentToday(account, now) + charged) },
        openTick:
          openTick && hold.tick > account.endedTicks
            ? { ...openTick, spentNanoUsd: nanoUsd(openTick.spentNanoUsd + charged) }
            : openTick,
      }),
    );
    postEntry(transaction, writer, 'purse', {
      key: `${isoTime(hold.at)}/${tick}.${hold.call}`,
      at: now,
      kind: cost === 'unknowable' ? `${kind}_estimated` : kind,
      tick,
      cachedTokens,
      transfers: [
        { from: `${zone}_purse`, to, amount: charged },
        { from: 'keeper_expense', to, amount: billed - charged },
      ],
    });
  });
}
