import { joinTrusted, literal, trusted, type Trusted } from '../memory/trusted.ts';
import { sol, tokens } from '../memory/wording.ts';
import type { TrustedStep } from '../record/step.ts';
import { REFUSALS, type RefusalCode } from './codes.ts';
import type { Proposal } from './judge.ts';

export function amountWords({ action, amount }: Proposal, tokenDecimals: number): Trusted {
  if (amount === undefined) return trusted`an unreadable amount`;
  return action === 'burn' ? tokens(amount, tokenDecimals) : sol(amount);
}

/** From the move's own fields. Nothing that the model typed is repeated. */
export function describeMove(move: Proposal, tokenDecimals: number): Trusted {
  const amount = amountWords(move, tokenDecimals);
  switch (move.action) {
    case 'pay':
      return trusted`pay ${amount} to ${move.payee?.name ?? trusted`an unlisted payee`}`;
    case 'buy_back':
      return trusted`buy back tokens for ${amount} and ${move.burn ? trusted`burn` : trusted`keep`} them`;
    case 'burn':
      return trusted`burn ${amount}`;
    case 'reward_holders':
      return trusted`reward holders with ${amount}`;
    case 'fund_thinking':
      return trusted`put ${amount} into thinking`;
  }
}

export function refusalStep(
  move: Proposal,
  codes: RefusalCode[],
  tokenDecimals: number,
): TrustedStep {
  const reasons = codes.map((code) => trusted`${literal(REFUSALS[code])} (${literal(code)})`);
  const text = trusted`Refused to ${describeMove(move, tokenDecimals)}: ${joinTrusted(reasons, '; ')}.`;
  return { kind: 'DOUBT', by: 'platform', text, codes };
}
