/** Why a move is refused. The codes are public: add to them, never rename one. */
export const REFUSALS = {
  mind_not_awake: 'the mind is paused or halted',
  action_off: 'the keeper has switched this action off',
  no_plan: 'no PLAN came before it in this tick',
  unknown_payee: "the payee is not on the keeper's list",
  bad_amount: 'the amount is not a plain positive decimal in whole units',
  dust: 'it is under 0.001 SOL or one token',
  insufficient_funds: 'the treasury cannot cover it with its fees',
  reserve: 'it would leave less than the reserve',
  move_cap: 'it is over the cap for one move',
  daily_cap: 'it is over the cap for 24 hours',
  weekly_pay_cap: 'it is over the cap on payments for 7 days',
  purse_cap: 'the purse has been credited all that 30 days allow',
  moves_per_tick: 'this tick has made all its moves',
  cooldown: 'a like move was made too recently',
  no_market: 'the token cannot be bought on pump.fun just now',
  price_impact: 'it would move the price by more than the slippage limit',
  slippage: 'the price has risen by more than the slippage limit since the decision',
  stale_price: 'there is no fresh price',
  books_disagree: 'the wallet holds less than the books say',
  source_revoked: 'it leaned on a note that has been revoked',
  too_old: 'it could not begin within 6 hours of its decision',
  no_holders: "no holder's share would be large enough to send",
  simulation_failed: 'the chain would reject it',
  simulation_loss: 'it would take more from the wallet than was approved',
} as const;
export type RefusalCode = keyof typeof REFUSALS;

/** Only settle can find these. */
export type SettleCode =
  'source_revoked' | 'too_old' | 'no_holders' | 'simulation_failed' | 'simulation_loss';
