import { isDeepStrictEqual } from 'node:util';
import { REVOKED_BY_RESEARCH, type Revocations, type Revoked } from '../provenance/revocations.ts';
import type { Doc } from '../store/shelf.ts';
import type { Transaction } from '../store/transaction.ts';
import type { TickRecord } from './tick-record.ts';

export const WITHDRAWN = '[Withdrawn: it derived from a source that has been revoked.]';

/** For the site, which may not read the untrusted table. */
export const PUBLIC_RESEARCH_REVOCATIONS: Doc<Revocations> = {
  ...REVOKED_BY_RESEARCH,
  table: 'public',
  prefix: 'research#revoked',
};

export async function publishResearchRevocations(transaction: Transaction): Promise<void> {
  const [own, copy] = await Promise.all(
    [REVOKED_BY_RESEARCH, PUBLIC_RESEARCH_REVOCATIONS].map((doc) => transaction.find(doc)),
  );
  if (own && !isDeepStrictEqual(own, copy)) transaction.write(PUBLIC_RESEARCH_REVOCATIONS, own);
}

/** A tick as it may be shown. The model's words go; what the platform said of money and facts stays. */
export function asShown(tick: TickRecord, revoked: Revoked): TickRecord {
  if (!revoked.taints(tick)) return tick;
  const steps = tick.steps.map((step) =>
    step.by === 'model' ? { kind: step.kind, by: step.by, text: WITHDRAWN, withdrawn: true } : step,
  );
  return { ...tick, steps, revision: undefined };
}
