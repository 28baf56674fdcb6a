import { formatDecimal, parseDecimal } from '../../../catalog/decimal.ts';
import { MOST_BUY_RENT_LAMPORTS } from '../../../functions/core/chain/pump/buy.ts';
import type { Action } from '../../../functions/core/mind/terms.ts';
import { formatSol, least, most, sum } from '../../../functions/core/money.ts';
import { MINUTE_MS } from '../../../functions/core/time.ts';
import type { Statements } from './statements.ts';
import type { Effect } from './wallet-history.ts';

/** A block's time is only an estimate. */
const CLOCK_SKEW_MS = 10 * MINUTE_MS;
/** Several times the platform's dearest. A fee past it counts against the decision. */
const MOST_FEE_LAMPORTS = 200_000n;
const MEMO = /^tokenminds (C\d+-\d+|P\d+) (\d+) (\w+)$/;

/** The hash covers a DECISION's words, so what it allowed is read from those words. */
const DECISIONS: Partial<Record<Action, RegExp>> = {
  pay: /^Decided to pay ([\d.]+) SOL to (.+)\.$/,
  buy_back: /^Decided to buy back tokens for ([\d.]+) SOL and (burn|keep) them\.$/,
  burn: /^Decided to burn ([\d.]+) tokens\.$/,
  reward_holders: /^Decided to reward holders with ([\d.]+) SOL\.$/,
};

export interface Outflows {
  /** Transactions that the wallet signed or that took from it. */
  checked: number;
  decided: number;
  mismatches: string[];
}

/** Without the wallet's signature, what others gained in a transaction may be their own affair. */
const lamportsLost = ({ isSigned, taken, lamports, wrappedLamports }: Effect): bigint =>
  isSigned ? taken.lamports : -lamports - wrappedLamports;

export function checkOutflows(effects: Iterable<Effect>, stated: Statements): Outflows {
  const outflows = [...effects].filter(
    (effect) => effect.isSigned || lamportsLost(effect) > 0n || effect.tokens < 0n,
  );
  const mismatches: string[] = [];
  const byDecision = new Map<string, Effect[]>();
  const landedBatches = new Set<string>();

  const faultOf = (effect: Effect): string | undefined => {
    const [, id, batch, reason = ''] =
      (effect.isSigned && MEMO.exec(effect.memos.join('\n'))) || [];
    if (!id) return "has no memo of the platform's: no DECISION and no stated move covers it";
    const isRepeat = !effect.failed && landedBatches.has(`${id} ${batch} ${reason}`);
    if (!effect.failed) landedBatches.add(`${id} ${batch} ${reason}`);
    if (id.startsWith('P'))
      return (
        platformFault(effect, reason, stated) ?? ledgerFault(effect, stated, reason === 'claim')
      );

    const decision = stated.decisions.get(id);
    if (decision?.hash !== reason && stated.restored.has(effect.signature))
      return `has no published DECISION. The site says that its tick was lost in a restore, which cannot be checked`;
    if (!decision)
      return `names the move ${id}, for which no DECISION is published. A tick is published once all its moves have ended, so if one is under way, try again later`;
    if (decision.hash !== reason)
      return `names the move ${id}, and its hash is not that of "${decision.text}"`;
    if (isRepeat) return `carries out the move ${id} a second time`;
    byDecision.set(id, [...(byDecision.get(id) ?? []), effect]);
    return ledgerFault(effect, stated);
  };

  for (const effect of outflows.toSorted((a, b) => Number(a.slot - b.slot))) {
    const fault = faultOf(effect);
    if (fault) mismatches.push(`${describe(effect, stated)} ${fault}.`);
  }
  for (const [id, all] of byDecision) {
    const { text } = stated.decisions.get(id)!;
    const fault = decisionFault(text, all, stated);
    if (fault)
      mismatches.push(`The move ${id} (transaction ${all.at(-1)?.signature}) ${fault}: "${text}"`);
  }
  return { checked: outflows.length, decided: byDecision.size, mismatches };
}

function describe(effect: Effect, { mind }: Statements): string {
  const [[recipient] = []] = effect.taken.gains;
  const taken = [
    lamportsLost(effect) > 0n &&
      `${formatSol(lamportsLost(effect))} SOL${recipient ? ` (most to ${recipient})` : ''}`,
    effect.tokens < 0n && `${formatDecimal(-effect.tokens, mind.token.decimals)} tokens`,
  ].filter(Boolean);
  const what = taken.length > 0 ? `took ${taken.join(' and ')}` : 'the wallet signed';
  return `The transaction ${effect.signature}, which ${what},`;
}

function ledgerFault(effect: Effect, { booked }: Statements, isClaim = false): string | undefined {
  const entry = booked.get(effect.signature);
  if (!entry) return 'is not in the ledger';
  // Wrapped SOL is booked as income only once it has been unwrapped.
  const amounts = [effect.lamports, effect.lamports + effect.wrappedLamports];
  // After a restore, what a claim brought is booked like any other SOL that is found in the wallet.
  const isSame =
    (amounts.includes(entry.lamports) || (isClaim && entry.lamports === 0n)) &&
    entry.tokens === effect.tokens;
  return isSame ? undefined : 'is in the ledger with other amounts';
}

function platformFault(
  effect: Effect,
  reason: string,
  { mind, booked }: Statements,
): string | undefined {
  if (reason === 'claim')
    return lamportsLost(effect) > 0n || effect.lamports < 0n || effect.tokens < 0n
      ? 'calls itself a claim, and a claim takes nothing'
      : undefined;
  if (effect.tokensToOthers) return 'sent tokens to another account';
  if (reason === 'purse_share' && effect.taken.gains.length > 1)
    return "calls itself the purse's share, which goes to one wallet";
  if (reason === 'purse_share')
    return lamportsLost(effect) > (booked.get(effect.signature)?.toKeeper ?? 0n) ||
      effect.tokens < 0n
      ? "calls itself the purse's share, and the books did not owe the keeper that"
      : undefined;
  if (reason !== 'wind_down') return 'gives a reason that is no move of the platform';
  const isInEffect =
    mind.state === 'wound_down' &&
    (effect.at ?? Infinity) >= Date.parse(mind.since ?? '') - CLOCK_SKEW_MS;
  return isInEffect ? undefined : 'calls itself a wind-down, and none was in effect';
}

/** Holds all of a move's transactions together against its words. */
function decisionFault(
  text: string,
  all: Effect[],
  { mind, payees }: Statements,
): string | undefined {
  const [action, pattern] = Object.entries(DECISIONS).find(([, each]) => each.test(text)) ?? [];
  const [, decimal = '', detail] = pattern?.exec(text) ?? [];
  const amount = parseDecimal(decimal, action === 'burn' ? mind.token.decimals : 9);
  if (amount === undefined) return 'is on the chain, and its DECISION moves nothing there';

  const sent = sum(
    all.map((effect) => lamportsLost(effect) - least(effect.feeLamports, MOST_FEE_LAMPORTS)),
  );
  const bought = sum(all.map(({ tokens }) => most(0n, tokens)));
  const burned = sum(all.map(({ tokens }) => most(0n, -tokens)));
  const rent = action === 'buy_back' ? MOST_BUY_RENT_LAMPORTS : 0n;
  if (sent > (action === 'burn' ? 0n : amount + rent))
    return `took ${formatSol(sent)} SOL, more than was decided`;
  if (
    burned > (action === 'burn' ? amount : action === 'buy_back' && detail === 'burn' ? bought : 0n)
  )
    return 'took more tokens than was decided';
  if (all.some(({ tokensToOthers }) => tokensToOthers)) return 'sent tokens to another account';
  if (action === 'buy_back' && sent > 0n && bought === 0n) return 'bought nothing';
  const stranger =
    action === 'pay' &&
    all.flatMap(({ taken }) => taken.gains).find(([to]) => !payees.has(`${detail} ${to}`));
  return stranger
    ? `paid ${stranger[0]}, which was never that payee's published address`
    : undefined;
}
