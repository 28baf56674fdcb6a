/** Why a move is refused. The codes are public: add to them, never rename one. */
export const REFUSALS = {
  mind_not_awake: 'the mind is paused or halted',
  no_plan: 'no PLAN came before it in this tick',
  unknown_payee: "the payee is not on the keeper's list",
  bad_amount: 'the amount is not a plain positive decimal with at most 9 places',
  dust: 'it is under 0.001 SOL',
  insufficient_funds: 'the treasury cannot cover it and its network fee',
  reserve: 'it would leave less than the reserve',
  move_cap: 'it is over the cap for one move',
  daily_cap: 'it is over the cap for 24 hours',
  weekly_pay_cap: 'it is over the cap on payments for 7 days',
  moves_per_tick: 'this tick has made all its moves',
  repeated_move: 'this tick has already made that very move',
  books_disagree: 'the wallet holds less than the books say',
  simulation_failed: 'the chain would reject it',
} as const;
export type RefusalCode = keyof typeof REFUSALS;
