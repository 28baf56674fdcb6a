import type { LaunchRecord } from '../mind/launch-record.ts';
import type { Terms } from '../mind/terms.ts';
import type { Memory } from '../memory/memory.ts';
import type { ShownNotes } from '../memory/notes.ts';
import type { Account, TickReason, Zone } from '../purse/purse.ts';
import type { TickRecord } from '../record/tick-record.ts';
import type { Shelf } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Desk } from './desk.ts';
import type { Ending } from './ending.ts';
import type { TextIn, ToolTable } from './tool.ts';

/** What a tick starts from. Of the purse, it has its own account alone. */
export interface TickStart<InZone extends Zone> {
  store: Store;
  persona: LaunchRecord['persona'];
  terms: Terms;
  account: Account;
  reason: TickReason;
  notes: ShownNotes;
  memories: Memory<TextIn<InZone>>[];
  now: number;
}

export interface Opening<InZone extends Zone, OwnDesk> {
  /** The same for every tick of a mind. */
  instructions: TextIn<InZone>;
  briefing: TextIn<InZone>;
  desk: OwnDesk;
}

/** All that differs between RESEARCH and COMMIT. */
export interface TickKind<InZone extends Zone, OwnDesk extends Desk> {
  zone: InZone;
  tools: ToolTable<InZone, OwnDesk>;
  memory: Shelf<Memory<TextIn<InZone>>>;
  open(start: TickStart<InZone>): Promise<Opening<InZone, OwnDesk>>;
  /** Adds its writes to the transaction that ends the tick, and gives the record as it stored it. */
  close(
    transaction: Transaction,
    desk: OwnDesk,
    record: TickRecord,
    ending: Ending,
  ): Promise<TickRecord>;
}
