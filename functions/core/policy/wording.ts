import { joinTrusted, literal, trusted, type Trusted } from '../memory/trusted.ts';
import { sol } from '../memory/wording.ts';
import type { TrustedStep } from '../record/step.ts';
import { REFUSALS, type RefusalCode } from './codes.ts';
import type { Proposal } from './judge.ts';

type Described = Omit<Proposal, 'planned'>;

/** From the move's own fields. Nothing that the model typed is repeated. */
export function describeMove({ payee, amountLamports }: Described): Trusted {
  const amount = amountLamports === undefined ? trusted`an unreadable amount` : sol(amountLamports);
  return trusted`pay ${amount} to ${payee?.name ?? trusted`an unlisted payee`}`;
}

export function refusalStep(move: Described, codes: RefusalCode[]): TrustedStep {
  const reasons = codes.map((code) => trusted`${literal(REFUSALS[code])} (${literal(code)})`);
  const text = trusted`Refused to ${describeMove(move)}: ${joinTrusted(reasons, ', ')}.`;
  return { kind: 'DOUBT', by: 'platform', text, codes };
}
