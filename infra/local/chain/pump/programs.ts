import type { Address, Instruction } from '@solana/kit';
import type { Bank } from '../bank.ts';
import { requireSolQuote } from './calls.ts';
import { check, type Checked } from './check.ts';
import { createCoin } from './create.ts';
import { buyOnCurve, collectFromCurveVault, sweepCurve } from './curve.ts';
import { curveIdl, poolIdl, refuseAsAnchor } from './idl.ts';
import { buyInPool, collectFromPoolVault, growPool, sweepPool } from './pool.ts';
import { CURVES, POOLS } from './state.ts';

type Effect = (bank: Bank, checked: Checked) => void;

const inSol =
  (effect: Effect): Effect =>
  (bank, checked) => {
    requireSolQuote(bank, checked);
    effect(bank, checked);
  };

const CURVE_EFFECTS: Record<string, Effect> = {
  create_v2: createCoin,
  buy_exact_sol_in: buyOnCurve,
  sweep_creator_fee: inSol((bank, { key }) =>
    sweepCurve(bank, key('payer'), key('bonding_curve'), key('recipient')),
  ),
  collect_creator_fee_v2: inSol((bank, { key }) =>
    collectFromCurveVault(bank, key('creator_vault'), key('creator')),
  ),
};

const POOL_EFFECTS: Record<string, Effect> = {
  buy_exact_quote_in: inSol(buyInPool),
  extend_account: (bank, { key }) => growPool(bank, key('user'), key('account')),
  sweep_creator_fee: inSol((bank, { key }) =>
    sweepPool(bank, key('payer'), key('pool'), key('recipient')),
  ),
  collect_coin_creator_fee: inSol((bank, { key }) =>
    collectFromPoolVault(
      bank,
      key('coin_creator_vault_ata'),
      key('coin_creator'),
      key('coin_creator_token_account'),
    ),
  ),
};

export const isPumpProgram = (address: Address): boolean => address === CURVES || address === POOLS;

/** Stands in for pump.fun's programs, whose binaries no SDK ships. Throws a `Refusal` where they would fail. */
export function runPumpInstruction(bank: Bank, instruction: Instruction): void {
  const onCurve = instruction.programAddress === CURVES;
  const checked = check(bank, onCurve ? curveIdl() : poolIdl(), instruction);
  const effect = (onCurve ? CURVE_EFFECTS : POOL_EFFECTS)[checked.name];
  if (!effect) refuseAsAnchor('InstructionFallbackNotFound', `${checked.name} has no stand-in`);
  effect(bank, checked);
}
