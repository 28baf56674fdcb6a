export const METRICS_NAMESPACE = 'Tokenminds';

/** None has a dimension for each mind: the log line beside a metric names the mind. */
export type Metric =
  | 'Ticks'
  | 'Errands'
  | 'ErrandsFailed'
  | 'Stalls'
  | 'Halts'
  | 'WrongModelReplies'
  | 'WebSearchReplies'
  | 'EstimatedCosts'
  | 'MovesLanded'
  | 'MovesFailed'
  | 'AttemptsExpired'
  | 'PlatformMovesRefused'
  | 'MovesDelayed'
  | 'PriceUnusable'
  | 'CreatorChanged'
  | 'BooksDisagree'
  | 'ChainUnreadable'
  | 'OpenRouterDown'
  | 'CreditLow'
  | 'FeePayerLow'
  | 'LongStalls'
  | 'MovesStuck'
  | 'WatchFailed';

export const STUCK_MOVE_HOURS = 3;
export const LONG_STALL_HOURS = 6;
/** Between two looks at the credit, the fee payer and stalled minds. */
export const WATCH_EVERY_HOURS = 6;
