import { postEntry, type Writer } from '../books/ledger.ts';
import { least, nanoUsd, type NanoUsd } from '../money.ts';
import type { Store } from '../store/store.ts';
import { isoTime, utcDay } from '../time.ts';
import { spentToday } from './allowance.ts';
import { PURSE, tickId, withAccount, type Hold, type Zone } from './purse.ts';

export interface Charge {
  zone: Zone;
  hold: Hold;
  /** `unknowable` charges the whole hold, and the entry says so. */
  cost: NanoUsd | 'unknowable';
  writer: Writer;
  now: number;
}

export const sameCall = (a: Hold, b: Hold): boolean => a.tick === b.tick && a.call === b.call;

/**
 * Turns a hold into a charge, once. It needs no lease: a call is owed for even when its tick has
 * lost the lane. What a call cost beyond its hold is the keeper's expense.
 */
export function chargeHold(store: Store, { zone, hold, cost, writer, now }: Charge): Promise<void> {
  return store.transact(async (transaction) => {
    const purse = await transaction.read(PURSE);
    const account = purse[zone];
    if (!account.holds.some((open) => sameCall(open, hold))) return;

    const billed = cost === 'unknowable' ? hold.amountNanoUsd : cost;
    const charged = least(billed, hold.amountNanoUsd);
    const { openTick } = account;
    transaction.write(
      PURSE,
      withAccount(purse, zone, {
        balanceNanoUsd: nanoUsd(account.balanceNanoUsd - charged),
        holds: account.holds.filter((open) => !sameCall(open, hold)),
        today: { day: utcDay(now), spentNanoUsd: nanoUsd(spentToday(account, now) + charged) },
        openTick:
          openTick && hold.tick > account.endedTicks
            ? { ...openTick, spentNanoUsd: nanoUsd(openTick.spentNanoUsd + charged) }
            : openTick,
      }),
    );
    postEntry(transaction, writer, 'purse', {
      key: `${isoTime(hold.at)}/${tickId(zone, hold.tick)}.${hold.call}`,
      at: now,
      kind: cost === 'unknowable' ? 'thinking_estimated' : 'thinking',
      tick: tickId(zone, hold.tick),
      transfers: [
        { from: `${zone}_purse`, to: 'openrouter', amount: charged },
        { from: 'keeper_expense', to: 'openrouter', amount: billed - charged },
      ],
    });
  });
}
