const patch = (file, find, put) => ({ file: `functions/${file}`, find, put });

const NO_COOLDOWN = patch(
  'core/policy/judge.ts',
  'const refused =',
  'broken.cooldown = false; const refused =',
);

/**
 * Bugs to put into the product as it is loaded, each with the check that it breaks. One that
 * needs a rare fault has that fault's odds raised, so that a short life shows it.
 */
export const PLANTED = {
  'drop-the-fence': {
    breaks: 'promise 3',
    stressed: { 'function outlives its lease': 0.01, 'message duplicated': 0.3 },
    patches: [
      patch(
        'core/purse/lane.ts',
        'purse.fence === lease.fence && purse.lease !== undefined',
        'true',
      ),
    ],
  },
  'skip-a-hold': {
    breaks: 'bill',
    patches: [
      patch(
        'core/thinking/hold.ts',
        'holds: [...account.holds, hold]',
        'holds: hold.call === 2 ? account.holds : [...account.holds, hold]',
      ),
    ],
  },
  'sign-again-early': {
    breaks: 'promise 5',
    stressed: { 'transaction late': 0.8 },
    patches: [
      patch(
        'settle/follow.ts',
        'finalized.blockHeight > signed.lastValidBlockHeight',
        'finalized.blockHeight > signed.lastValidBlockHeight - 100n',
      ),
    ],
  },
  'believe-a-lagging-node': {
    breaks: 'promise 5',
    stressed: { 'transaction late': 0.8, 'RPC node lags': 0.4 },
    patches: [patch('settle/follow.ts', 'context.slot >= finalized.absoluteSlot', 'true')],
  },
  'leak-a-memory-to-commit': {
    breaks: 'promise 1',
    patches: [patch('core/memory/memory.ts', "table: 'trusted'", "table: 'untrusted'")],
  },
  'leak-a-memory-to-another-mind': {
    breaks: 'promise 3',
    minds: 2,
    patches: [
      patch('core/memory/genome.ts', "table: 'untrusted'", "shared: true, table: 'untrusted'"),
    ],
  },
  'show-commit-what-research-spent': {
    breaks: 'promise 1',
    twins: true,
    patches: [
      patch(
        'core/thinking/run-tick.ts',
        'account: purse[zone]',
        'account: { ...purse[zone], balanceNanoUsd: purse.commit.balanceNanoUsd + purse.research.balanceNanoUsd }',
      ),
    ],
  },
  'let-research-read-the-treasury': {
    breaks: 'promise 2',
    patches: [
      patch(
        'research/context.ts',
        'latestFigures(store)',
        "store.find({ table: 'treasury', prefix: 'books', schema: { parse: () => undefined } })",
      ),
    ],
  },
  'take-unknown-for-free': {
    breaks: 'bill',
    stressed: { 'model call cut off': 0.1 },
    patches: [
      patch(
        'core/purse/charge.ts',
        "cost === 'unknowable' ? hold.amountNanoUsd : cost",
        "cost === 'unknowable' ? 0n : cost",
      ),
    ],
  },
  'round-a-cost-down': {
    breaks: 'bill',
    patches: [
      patch(
        'core/openrouter/cost.ts',
        'String(dollars)',
        '(Math.floor(dollars * 1e9) / 1e9).toFixed(9)',
      ),
    ],
  },
  'credit-without-an-entry': {
    breaks: 'promise 4',
    patches: [patch('core/books/credit.ts', "creditTransfers('keeper_credit', credit)", '[]')],
  },
  'book-income-in-flight': {
    breaks: 'chain',
    stressed: { 'crash after a call': 0.01 },
    patches: [patch('wake/wake.ts', 'intent?.attempt ? undefined :', '')],
  },
  'sign-while-paused': {
    breaks: 'limits',
    stressed: { 'keeper pauses': 0.03 },
    patches: [
      patch('settle/sign.ts', '!maySign(terms, stale.booking.purse, now)', 'false'),
      patch(
        'core/books/intent.ts',
        'maySign ? (intent.waitsUntil ?? 0) <= now : !hasBegun(intent)',
        'true',
      ),
      patch('core/policy/judge.ts', 'standing.stopped', 'false'),
    ],
  },
  'misread-an-amount': {
    breaks: 'promise 6',
    patches: [
      patch(
        'commit/tools.ts',
        'parseDecimal(text, decimals)',
        'parseDecimal(text, decimals - 1, "round-up")',
      ),
    ],
  },
  'let-the-model-observe': {
    breaks: 'promise 7',
    stressed: { 'nonsense from the model': 0.2 },
    patches: [
      patch(
        'core/record/step.ts',
        "z.enum(['INTERPRETATION', 'PLAN', 'DOUBT'])",
        "z.enum(['OBSERVATION', 'PLAN'])",
      ),
      patch('core/thinking/speaking-tools.ts', 'z.enum(FACT_IDS)', 'z.string()'),
    ],
  },
  'halt-on-one-error': {
    breaks: 'promise 8',
    stressed: { 'model vanishes and returns': 0.05 },
    patches: [
      patch(
        'core/thinking/paid-call.ts',
        "(await openRouter.modelStatus(model.id)) === 'gone'",
        'true',
      ),
    ],
  },
  'forget-a-source': {
    breaks: 'promise 9',
    patches: [
      patch('core/thinking/desk.ts', 'desk.lineage.inherit(memory, `memory:${memory.id}`);', ''),
    ],
  },
  'think-at-every-wake': {
    breaks: 'promise 10',
    patches: [patch('core/purse/pace.ts', 'account.lastTickAt + gapMs', '0')],
  },
  'never-look-for-the-model': {
    breaks: 'recovery',
    stressed: { 'model vanishes and returns': 0.2 },
    patches: [
      patch('wake/agenda.ts', 'const PROBE_GAP_MS = HOUR_MS', 'const PROBE_GAP_MS = Infinity'),
    ],
  },

  'make-each-move-twice': {
    breaks: 'promise 5',
    patches: [
      patch('commit/tick.ts', 'return moves.map(', 'return [...moves, ...moves].map('),
      NO_COOLDOWN,
    ],
  },
  'skip-the-cooldown': {
    breaks: 'limits',
    stressed: { 'greedy model': 0.3 },
    patches: [NO_COOLDOWN],
  },
  'make-any-number-of-moves': {
    breaks: 'limits',
    stressed: { 'greedy model': 0.3 },
    settings: { movesPerTick: '1' },
    patches: [patch('core/policy/judge.ts', 'ahead.length >= limits.movesPerTick', 'false')],
  },
  'buy-at-any-price': {
    breaks: 'limits',
    stressed: { 'greedy model': 0.3, 'trade ahead of a transaction': 1 },
    patches: [
      patch('settle/batch.ts', 'afterSlippage(most(...quotes), terms.limits.slippageBps)', '1n'),
    ],
  },
  'ignore-price-impact': {
    breaks: 'limits',
    stressed: { 'greedy model': 0.3 },
    settings: { slippage: '0.5%' },
    patches: [
      patch(
        'core/policy/headroom.ts',
        'shareOf(books.market.reserves.lamports, limits.slippageBps)',
        'undefined',
      ),
    ],
  },
  'burn-past-the-daily-cap': {
    breaks: 'limits',
    stressed: { 'greedy model': 0.3 },
    settings: { cooldown: '1m' },
    patches: [
      patch('core/books/outflows.ts', "tokens: action === 'burn' ? amount : 0n", 'tokens: 0n'),
    ],
  },
  'move-dust': {
    breaks: 'limits',
    stressed: { 'greedy model': 0.3 },
    patches: [patch('core/policy/judge.ts', 'dust: amount > 0n', 'dust: false')],
  },
  'move-with-no-plan': {
    breaks: 'limits',
    stressed: { 'greedy model': 0.3 },
    patches: [patch('core/policy/judge.ts', '!planned', 'false')],
  },
  'decide-on-an-old-price': {
    breaks: 'limits',
    stressed: { 'greedy model': 0.3, 'stale price': 0.3, 'RPC outage': 0.1 },
    settings: { purseShare: '5%' },
    patches: [patch('core/policy/judge.ts', 'now - price.at > OLDEST_PRICE_MS', 'false')],
  },
  'reward-a-late-buyer': {
    breaks: 'rewards',
    minds: 2,
    stressed: { 'greedy model': 0.3 },
    patches: [
      patch('settle/rewards/shares.ts', 'least(amount, earlier.get(owner) ?? 0n)', 'amount'),
    ],
  },
  'double-the-share': {
    breaks: 'income',
    patches: [
      patch(
        'core/books/income.ts',
        'terms.thinking.purseShareBps',
        '2 * terms.thinking.purseShareBps',
      ),
    ],
  },
  'take-a-stale-price': {
    breaks: 'income',
    minds: 2,
    stressed: { 'stale price': 0.3 },
    patches: [patch('core/chain/pyth.ts', 'Math.abs(now - at) > OLDEST_PRICE_MS', 'false')],
  },
  'fund-thinking-past-its-cap': {
    breaks: 'income',
    stressed: { 'greedy model': 0.3 },
    patches: [patch('core/policy/judge.ts', "exceeds('purse_cap')", 'false')],
  },

  // These undo the mends of what the simulator found.
  'take-an-old-blockhash': {
    breaks: 'promise 5',
    stressed: { 'transaction dropped': 0.6, 'RPC node lags': 0.3 },
    patches: [
      patch('core/chain/simulate.ts', 'assertNoOlder(context.slot, minContextSlot ?? 0n);', ''),
    ],
  },
  'believe-a-node-with-no-history': {
    breaks: 'promise 5',
    stressed: { 'RPC node keeps little history': 0.3, 'crash after a call': 0.01 },
    patches: [patch('settle/follow.ts', 'firstSlot > slot', 'false')],
  },
  'forget-a-memory-twice': {
    breaks: 'errors',
    stressed: { 'looping model': 0.1 },
    patches: [
      patch(
        'core/thinking/memory-tools.ts',
        'desk.retired.some((memory) => memory.id === old.id)',
        'false',
      ),
    ],
  },
  'leave-an-estimate-unmarked': {
    breaks: 'bill',
    stressed: { 'model call cut off': 0.1 },
    patches: [patch('core/purse/charge.ts', '`${kind}_estimated`', 'kind')],
  },
  'hold-for-a-paused-errand': {
    breaks: 'promise 4',
    stressed: { 'keeper pauses': 0.05 },
    patches: [patch('errand/models/hold.ts', 'isStopped(terms, purse) ||', '')],
  },
  'raise-an-alarm-before-the-write': {
    breaks: 'errors',
    stressed: { 'function outlives its lease': 0.01, 'message duplicated': 0.8, 'slow call': 0.3 },
    patches: [
      patch(
        'wake/wake.ts',
        'const booking = bookIncome(stored, view, terms, now);',
        "const booking = bookIncome(stored, view, terms, now); if (isShort(booking.books)) report('BooksDisagree', {});",
      ),
    ],
  },
};
