import type { Revision } from '../memory/genome.ts';
import type { Memory } from '../memory/memory.ts';
import type { LaunchRecord } from '../mind/launch-record.ts';
import type { Terms } from '../mind/terms.ts';
import type { Revoked } from '../provenance/revocations.ts';
import type { Account, TickReason, Zone } from '../purse/purse.ts';
import type { TickRecord } from '../record/tick-record.ts';
import type { Shelf } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Desk } from './desk.ts';
import type { Ending } from './ending.ts';
import type { TextIn, ToolTable } from './tool.ts';

/** What a tick starts from. Of the purse, it has its own account alone. */
export interface TickStart {
  id: string;
  store: Store;
  persona: LaunchRecord['persona'];
  terms: Terms;
  account: Account;
  reason: TickReason;
  now: number;
  /** Read after `now`, as a lineage requires. */
  revoked: Revoked;
}

export interface Opening<InZone extends Zone, OwnDesk> {
  /** The same for every tick of a mind. */
  instructions: TextIn<InZone>;
  briefing: TextIn<InZone>;
  desk: OwnDesk;
  /** It holds a new note or report that is not revoked. */
  hasUnread: boolean;
}

/** All that differs between RESEARCH and COMMIT. */
export interface TickKind<InZone extends Zone, OwnDesk extends Desk> {
  zone: InZone;
  tools: ToolTable<InZone, OwnDesk>;
  memoryShelf: (id: string) => Shelf<Memory<TextIn<InZone>>>;
  genome: Shelf<Revision<TextIn<InZone>>>;
  revocations(store: Store): Promise<Revoked>;
  open(start: TickStart): Promise<Opening<InZone, OwnDesk>>;
  /** Adds its writes to the transaction that ends the tick, and gives the record as it stored it. */
  close(
    transaction: Transaction,
    desk: OwnDesk,
    record: TickRecord,
    ending: Ending,
  ): Promise<TickRecord>;
}
