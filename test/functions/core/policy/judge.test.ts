import { describe, expect, test } from 'vitest';
import { cooldownKey, withOutflow } from '../../../../functions/core/books/outflows.ts';
import { emptyTreasury } from '../../../../functions/core/books/treasury.ts';
import { ACTIONS } from '../../../../functions/core/mind/terms.ts';
import { REFUSALS } from '../../../../functions/core/policy/codes.ts';
import { largestAmount } from '../../../../functions/core/policy/headroom.ts';
import { judge } from '../../../../functions/core/policy/judge.ts';
import { DAY_MS, HOUR_MS, utcDay } from '../../../../functions/core/time.ts';
import { seeded } from '../../../support/random.ts';
import { ADA, TERMS } from '../../../support/terms.ts';

const NOW = 100 * DAY_MS;
const ONE = 1_000_000_000n;
const RESERVES = { tokens: 10n ** 15n, lamports: 30n * ONE };
const SPENDING = ACTIONS.filter((action) => action !== 'burn');

/** A treasury of 10 SOL and as many base units of its token, and a move of 1% that policy approves. */
function scene(
  action,
  { amount = ONE / 10n, planned = true, proposal, books, limits, ...standing } = {},
) {
  const price = { nanoUsdPerSol: 150n * ONE, at: NOW };
  const full = {
    ...emptyTreasury(6),
    treasuryLamports: 10n * ONE,
    tokens: 10n * ONE,
    price,
    market: { at: NOW, venue: 'curve', reserves: RESERVES },
  };
  const move = {
    action,
    amount,
    payee: action === 'pay' ? ADA : undefined,
    reserves: RESERVES,
    ...proposal,
  };
  return [
    move,
    planned,
    {
      ...TERMS,
      stopped: false,
      ahead: [],
      now: NOW,
      books: { ...full, ...books },
      limits: { ...TERMS.limits, ...limits },
      ...standing,
    },
  ];
}
const codes = (...given) => judge(...scene(...given)).refused ?? [];
const spent = (agoMs, amounts) => ({
  books: { outflows: [{ at: NOW - agoMs, lamports: 0n, payLamports: 0n, tokens: 0n, ...amounts }] },
});
const other = (action, amount) => ({
  action: action === 'reward_holders' ? 'buy_back' : 'reward_holders',
  amount,
});
const WIDE = { moveBps: 10_000, dayBps: 10_000, payWeekBps: 10_000, slippageBps: 10_000 };
const RICH = { thinking: { ...TERMS.thinking, dayNanoUsd: 10_000n * ONE } };

// Each row: a rule, the actions that it covers, a scene that breaks it, and the nearest that does not.
const RULES = [
  ['mind_not_awake', ACTIONS, () => ({ stopped: true })],
  [
    'action_off',
    ACTIONS,
    (action) => ({ limits: { actions: ACTIONS.filter((each) => each !== action) } }),
  ],
  ['no_plan', ACTIONS, () => ({ planned: false })],
  ['unknown_payee', ['pay'], () => ({ proposal: { payee: undefined } })],
  ['unknown_payee', ['pay'], () => ({ proposal: { payee: { ...ADA, address: 'another' } } })],
  ['bad_amount', ACTIONS, () => ({ proposal: { amount: undefined } })],
  ['bad_amount', ACTIONS, () => ({ amount: 0n })],
  ['dust', ACTIONS, () => ({ amount: 999_999n }), () => ({ amount: 1_000_000n })],
  ['insufficient_funds', ACTIONS, () => ({ amount: 10n * ONE + 1n })],
  [
    'reserve',
    ACTIONS,
    () => ({ limits: { reserveLamports: 10n * ONE } }),
    () => ({ limits: { reserveLamports: 9n * ONE } }),
  ],
  ['move_cap', ACTIONS, () => ({ limits: { moveBps: 99 } }), () => ({ limits: { moveBps: 100 } })],
  [
    'daily_cap',
    SPENDING,
    () => spent(DAY_MS - 1, { lamports: 4n * ONE }),
    () => spent(DAY_MS, { lamports: 4n * ONE }),
  ],
  [
    'daily_cap',
    ['burn'],
    () => spent(DAY_MS - 1, { tokens: 4n * ONE }),
    () => spent(1, { lamports: 4n * ONE }),
  ],
  [
    'daily_cap',
    SPENDING,
    (action) => ({ ahead: [other(action, (245n * ONE) / 100n)] }),
    (action) => ({ ahead: [other(action, 2n * ONE)] }),
  ],
  [
    'weekly_pay_cap',
    ['pay'],
    () => spent(7 * DAY_MS - 1, { payLamports: ONE }),
    () => spent(7 * DAY_MS, { payLamports: ONE }),
  ],
  [
    'weekly_pay_cap',
    ['pay'],
    () => ({ ahead: [{ action: 'pay', amount: ONE / 2n, payee: { address: 'another' } }] }),
  ],
  [
    'purse_cap',
    ['fund_thinking'],
    () => ({ books: { credits: [{ day: utcDay(NOW) - 30, amountNanoUsd: 140n * ONE }] } }),
    () => ({ books: { credits: [{ day: utcDay(NOW) - 31, amountNanoUsd: 140n * ONE }] } }),
  ],
  [
    'moves_per_tick',
    ACTIONS,
    (action) => ({ ahead: Array(3).fill(other(action, ONE / 100n)) }),
    (action) => ({ ahead: Array(2).fill(other(action, ONE / 100n)) }),
  ],
  [
    'cooldown',
    ACTIONS,
    (action) => ({ books: { lastMoves: { [cooldownKey(scene(action)[0])]: NOW - HOUR_MS + 1 } } }),
    (action) => ({ books: { lastMoves: { [cooldownKey(scene(action)[0])]: NOW - HOUR_MS } } }),
  ],
  ['cooldown', ACTIONS, (action) => ({ ahead: [scene(action)[0]] })],
  ['no_market', ['buy_back'], () => ({ books: { market: undefined } })],
  [
    'price_impact',
    ['buy_back'],
    () => ({ amount: (9n * ONE) / 10n + 1n }),
    () => ({ amount: (9n * ONE) / 10n }),
  ],
  [
    'slippage',
    ['buy_back'],
    () => ({ proposal: { reserves: { ...RESERVES, lamports: 29n * ONE } } }),
    () => ({ proposal: { reserves: { ...RESERVES, lamports: (295n * ONE) / 10n } } }),
  ],
  ['stale_price', ['buy_back', 'fund_thinking'], () => ({ now: NOW + HOUR_MS })],
  ['stale_price', ['fund_thinking'], () => ({ books: { price: undefined } })],
  ['books_disagree', ACTIONS, () => ({ books: { shortfallLamports: 1n } })],
  ['books_disagree', ACTIONS, () => ({ books: { shortfallTokens: 1n } })],
];

describe.for(RULES)('%s', ([code, actions, breaking, keeping = () => ({})]) => {
  test.for(actions)('refuses %s, and only past its limit', (action) => {
    expect(codes(action, breaking(action))).toContain(code);
    expect(codes(action, keeping(action))).toEqual([]);
  });
});

test('every code has a row here, but for those that only settle can find', () => {
  const untested = Object.keys(REFUSALS).filter((code) => !RULES.some(([name]) => name === code));
  expect(untested).toEqual([
    'source_revoked',
    'too_old',
    'no_holders',
    'simulation_failed',
    'simulation_loss',
  ]);
});

test('one refusal names every rule that was broken', () => {
  expect(
    codes('pay', {
      amount: 99n * ONE,
      planned: false,
      stopped: true,
      proposal: { payee: undefined },
    }),
  ).toEqual([
    'mind_not_awake',
    'no_plan',
    'unknown_payee',
    'insufficient_funds',
    'reserve',
    'move_cap',
    'daily_cap',
    'weekly_pay_cap',
  ]);
});

test('moves in flight hold their funds', () => {
  expect(
    codes('pay', { amount: 2n * ONE, limits: WIDE, ...RICH, ahead: [other('pay', 8n * ONE)] }),
  ).toContain('insufficient_funds');
  expect(
    codes('pay', { amount: 2n * ONE, limits: WIDE, ...RICH, ahead: [other('pay', 7n * ONE)] }),
  ).toEqual([]);
});

test('the largest amount that a mind is told of is approved', () => {
  const random = seeded(3);
  for (let round = 0; round < 2_000; round++) {
    const action = ACTIONS[random(ACTIONS.length)];
    const [move, , standing] = scene(action, {
      limits: random(2) ? WIDE : {},
      books: { treasuryLamports: BigInt(random(2e9)) },
    });
    standing.books = withOutflow(standing.books, move, BigInt(random(1e8)), NOW - 2 * HOUR_MS);
    const amount = largestAmount(action, standing);
    expect(
      (judge({ ...move, amount }, true, standing).refused ?? []).filter(
        (code) => !['dust', 'bad_amount'].includes(code),
      ),
    ).toEqual([]);
  }
});
