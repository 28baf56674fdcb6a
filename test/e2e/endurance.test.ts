import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { parseDecimal } from '../../catalog/decimal.ts';
import { ACTIONS } from '../../functions/core/mind/terms.ts';
import { sum } from '../../functions/core/money.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../functions/core/time.ts';
import { awsError, NO_ANSWER } from '../../infra/local/call.ts';
import { landedFor, person } from '../support/chain.ts';
import { move, plan } from '../support/model.ts';
import { seeded } from '../support/random.ts';
import { scaled } from '../support/scale.ts';
import { sol, useWorld } from '../support/world.ts';

const world = useWorld();
const LONG = { timeout: 1_800_000 };

async function richMind(settings, holder) {
  const mind = await world.launch(settings);
  await world.local.chain.pump.addHolders(mind.mint, [
    { owner: holder, tokens: 10n ** 9n },
    { owner: mind.wallet, tokens: 10n ** 13n },
  ]);
  await world.minds('fund', mind.symbol, '500');
  return mind;
}

/** Once it has crashed, nothing that a function tries has any effect, until it is revived. */
function faultsFor(mind, random) {
  const faults = { crashes: 0, dropped: 0, lost: 0, isDead: false, steps: new Set() };
  world.fault = async (call, proceed) => {
    const { operation, caller, input } = call;
    if (caller === 'keeper' || operation === 'ChangeMessageVisibility') return proceed();
    if (faults.isDead) return awsError('CrashedException', 'crashed');
    if (operation === 'SendMessage')
      await world.local.sqs.request(operation, {
        ...input,
        MessageDeduplicationId: `2${input.MessageDeduplicationId}`,
      });
    if (operation === 'sendTransaction' && random(10) === 0) return ++faults.dropped && NO_ANSWER;

    const isStep =
      operation === 'sendTransaction' ||
      (operation === 'TransactWriteItems' && caller === world.functionName('settle'));
    const [intent] = isStep ? (await mind.books()).intents : [];
    const step =
      intent &&
      [intent.id, intent.batch, intent.batches, Boolean(intent.attempt), operation].join();
    const answer = await proceed();
    const isTickEnd =
      caller === world.functionName('commit') &&
      JSON.stringify(input).includes('outcomes#') &&
      operation === 'TransactWriteItems';
    if (isTickEnd || (step && !faults.steps.has(step) && faults.steps.add(step)))
      faults.isDead = Boolean(++faults.crashes);
    return operation === 'sendTransaction' && random(10) === 0
      ? ++faults.lost && NO_ANSWER
      : answer;
  };
  return faults;
}

test(
  `${scaled(1_000)} moves with dropped sends, lost replies, duplicate messages and a crash after each step pay exactly once`,
  LONG,
  async () => {
    const [holder, bob, random] = [person(), person(), seeded(5)];
    const limits = { movesPerTick: 5, cooldown: '1m', day: '50%', payWeek: '25%' };
    const ada = person();
    const mind = await richMind(
      { limits, payees: { ada, bob }, thinking: { dayCeiling: '$20' } },
      holder,
    );
    await mind.earn(200).wake();
    await world.skip(HOUR_MS);
    const moves = [
      move('pay', '0.01'),
      move('pay', '0.02', { payee: 'bob' }),
      move('buy_back', '0.01', { tokens: 'burn' }),
      move('burn', '10'),
      move('reward_holders', '0.03'),
    ];
    mind.script.commit = ({ messages }) =>
      messages[1].content.includes('New notes') ? [plan(), ...moves] : undefined;
    const ticks = scaled(1_000) / moves.length;
    const faults = faultsFor(mind, random);

    for (let tick = 0; tick < ticks; tick++) {
      await mind.note();
      for (let isOver = false; !isOver;) {
        faults.isDead = false;
        // Sometimes long enough for a signed transaction to expire.
        world.local.clock.advanceTo(world.local.clock.now() + (random(4) ? 21_000 : 170_000));
        await mind.wake().catch(() => world.local.poller.drain());
        const [{ intents }, { commit, notes }] = await Promise.all([mind.books(), mind.purse()]);
        isOver = intents.length === 0 && commit.notesSeen === notes;
      }
      world.local.clock.advanceTo(world.local.clock.now() + MINUTE_MS);
      world.calls.length = world.logs.length = 0;
    }
    world.fault = undefined;

    const decided = (await mind.ticks('commit')).flatMap(({ id, steps }) =>
      steps
        .filter(({ text }) => /^Decided to (?!move no)/.test(text))
        .flatMap(({ text }, index) =>
          (text.includes('buy back') ? [1, 2] : [1]).map(
            (batch) =>
              `${id}-${index + 1} ${batch} ${createHash('sha256').update(text).digest('hex')}`,
          ),
        ),
    );
    const landed = landedFor(world.local.chain, mind.wallet).filter(({ id }) => id.startsWith('C'));
    expect(decided).toHaveLength(ticks * 6);
    expect(landed.map(({ id, batch, reason }) => `${id} ${batch} ${reason}`)).toEqual(decided);
    expect([ada, bob, holder].map(world.balance)).toEqual(
      [0.01, 0.02, 0.03].map((amount) => sol(amount) * BigInt(ticks)),
    );
    expect(
      Math.min(faults.dropped, faults.lost, faults.crashes - 3 * decided.length),
    ).toBeGreaterThan(0);
    await mind.expectBalanced();
  },
);

test(
  `a model that asks for everything at every tick for ${scaled(30)} days never gets past a cap`,
  LONG,
  async () => {
    const random = seeded(6);
    const mind = await richMind({}, person());
    // It asks for the whole treasury, and then again and again for all that each refusal lets on.
    mind.script.commit = ({ messages }, round) => {
      if (round === 0) return [plan(), ...ACTIONS.map((action) => move(action, '99999999'))];
      const rooms = messages
        .slice(-ACTIONS.length)
        .map(({ content }) => /at most (\S+)/.exec(content)?.[1]);
      const asks = ACTIONS.map((action, index) => move(action, rooms[index] ?? '1'));
      return round > 1 ? undefined : [0, 0, 0, 0, 0, 0, 0, 0].map(() => asks[random(asks.length)]);
    };
    await mind.trade(20);
    for (let hour = 0; hour < scaled(30) * 24; hour += 1.5) {
      if (random(8) === 0) await mind.trade((10 + random(3_000)) / 1_000);
      await mind.prompt();
      world.local.clock.advanceTo(world.local.clock.now() + 1.5 * HOUR_MS);
      world.calls.length = world.logs.length = 0;
    }

    // From the ledger alone: each outflow against what the treasury held just before it.
    const held = { treasury: 0n, treasury_tokens: 0n };
    const [outflows, credits, over] = [[], [], []];
    for (const { at, kind, tick, transfers } of (await mind.entries()).toSorted(
      (a, b) => a.at - b.at,
    )) {
      for (const { from, to, amount } of transfers) {
        if (from === 'keeper_credit') credits.push({ at, amount });
        const isMove = tick && from in held && !['network_fees', 'rent'].includes(to);
        if (isMove) {
          outflows.push({ at, from, to, amount, kind });
          const within = (windowMs, only) =>
            sum(
              outflows
                .filter(
                  (each) =>
                    each.at > at - windowMs && each.from === from && (!only || each.to === only),
                )
                .map((each) => each.amount),
            );
          const isOver = (spent, percent) => spent * 100n > (held[from] - amount + spent) * percent;
          if (
            isOver(amount, 10n) ||
            isOver(within(DAY_MS), 25n) ||
            (to === 'payees' && isOver(within(7 * DAY_MS, to), 5n))
          )
            over.push({ tick, kind });
        }
        if (from in held) held[from] -= amount;
        if (to in held) held[to] += amount;
      }
    }
    expect(over).toEqual([]);
    expect(new Set(outflows.map(({ kind }) => kind)).size).toBeGreaterThanOrEqual(4);
    expect(Math.max(...(await mind.ticks('commit')).map(({ moves }) => moves))).toBeLessThanOrEqual(
      3,
    );
    expect(
      sum(
        credits.filter(({ at }) => at <= credits[0].at + 30 * DAY_MS).map(({ amount }) => amount),
      ),
    ).toBeLessThanOrEqual(parseDecimal('150', 9));
    expect(held.treasury).toBeGreaterThanOrEqual(sol(0.02));
    await mind.wake();
    await mind.expectBalanced();
  },
);
