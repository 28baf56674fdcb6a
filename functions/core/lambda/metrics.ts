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
  | 'ChainUnreadable';
