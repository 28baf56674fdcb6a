import { hash } from 'node:crypto';
import { parseDecimal } from '../../../catalog/decimal.ts';
import type { AccountName } from '../../../functions/core/books/accounts.ts';
import type { Mind } from '../../../functions/site/api/schemas.ts';
import type { PublicRecord } from './public-record.ts';

export const IN_WALLET: readonly AccountName[] = ['treasury', 'unpriced_share', 'owed_to_keeper'];

const KEEPERS: readonly AccountName[] = ['unpriced_share', 'owed_to_keeper', 'keeper'];

export interface Decision {
  text: string;
  hash: string;
}

/** What the ledger says that one transaction did. */
export interface Booked {
  lamports: bigint;
  tokens: bigint;
  toKeeper: bigint;
}

/** All that the site states and the chain can test. */
export interface Statements {
  mind: Mind;
  /** By intent id: the second move of the tick C7 is `C7-2`. */
  decisions: Map<string, Decision>;
  /** Each as `<name> <address>`, of now or of any earlier time. */
  payees: Set<string>;
  booked: Map<string, Booked>;
  /** Signatures that a notice says were found on the chain after a restore. */
  restored: Set<string>;
  balances: Map<AccountName, bigint>;
  entries: number;
  /** All that was ever made the keeper's: by the purse's share, and by any other way. */
  forKeeper: { share: bigint; other: bigint };
  /** The most that the purse's share has ever been. */
  mostSharePercent: number;
}

export async function readStatements(
  record: PublicRecord,
  onProgress: (items: number) => void,
): Promise<Statements> {
  const mind = await record.mind();
  const stated: Statements = {
    mind,
    decisions: new Map(),
    payees: new Set(mind.limits.payees.map(({ name, address }) => `${name} ${address}`)),
    booked: new Map(),
    restored: new Set(),
    balances: new Map(),
    entries: 0,
    forKeeper: { share: 0n, other: 0n },
    mostSharePercent: mind.limits.purseSharePercent,
  };
  let items = 0;

  for await (const item of record.feed()) {
    onProgress(++items);
    for (const { by, text, signature } of item.type === 'notice' ? item.steps : [])
      if (signature && by === 'platform' && text.includes('after a restore'))
        stated.restored.add(signature);
    const texts = item.steps
      .filter(
        ({ by, kind }) => by === 'platform' && (item.type === 'notice' || kind === 'DECISION'),
      )
      .map(({ text }) => text);
    for (const [index, text] of texts.entries()) {
      if (item.type === 'tick')
        stated.decisions.set(`${item.id}-${index + 1}`, { text, hash: hash('sha256', text) });
      else readNotice(text, stated);
    }
  }

  for await (const { signature, transfers } of record.ledger()) {
    onProgress(++items);
    stated.entries++;
    const booked = stated.booked.get(signature ?? '') ?? { lamports: 0n, tokens: 0n, toKeeper: 0n };
    for (const { from, to, amount, unit } of transfers) {
      const units = parseDecimal(amount, unit === 'tokens' ? mind.token.decimals : 9);
      if (units === undefined)
        throw new Error(`The ledger holds ${amount} ${unit}, which is no whole amount.`);
      for (const [account, change] of [
        [from, -units],
        [to, units],
      ] as const) {
        stated.balances.set(account, (stated.balances.get(account) ?? 0n) + change);
        if (IN_WALLET.includes(account)) booked.lamports += change;
        if (account === 'treasury_tokens') booked.tokens += change;
      }
      if (KEEPERS.includes(to) && !KEEPERS.includes(from))
        stated.forKeeper[from === 'income' ? 'share' : 'other'] += units;
      if (from === 'owed_to_keeper' && to === 'keeper') booked.toKeeper += units;
    }
    if (signature) stated.booked.set(signature, booked);
  }
  return stated;
}

/** A change of limits is the only record of what they were before. */
function readNotice(text: string, stated: Statements): void {
  for (const [, name, address] of text.matchAll(/payee (.{1,100}?) \((\w{32,44})\) removed/g))
    stated.payees.add(`${name} ${address}`);
  stated.mostSharePercent = Math.max(
    stated.mostSharePercent,
    Number(/purseShare ([\d.]+)% ->/.exec(text)?.[1] ?? 0),
  );
}
