import { getCompiledTransactionMessageDecoder, getTransactionDecoder } from '@solana/kit';
import { IN_WALLET } from './books.ts';
import { gainOf, total } from './history.ts';

const WRAPPED_SOL = 'So11111111111111111111111111111111111111112';

/** What a transaction did, from the chain's own record. */
export function effectsOf({ wireBase64, before, after, ...landed }) {
  const wire = Buffer.from(wireBase64, 'base64');
  const { messageBytes } = getTransactionDecoder().decode(wire);
  const { staticAccounts } = getCompiledTransactionMessageDecoder().decode(messageBytes);
  const gains = staticAccounts.map(
    (_, index) => Number(after.lamports[index]) - Number(before.lamports[index]),
  );
  const [, intent, batch] = /tokenminds ([CP][\d-]+) (\d+)/.exec(wire.toString('latin1')) ?? [];
  const wrappedOf = (wallet) =>
    before.tokens.find(({ owner, mint }) => owner === wallet && mint === WRAPPED_SOL)?.accountIndex;
  return { ...landed, intent, batch, accounts: staticAccounts, gains, wrappedOf };
}

/** Each move from the write that approved it, with each attempt from the write that stored it. */
export function movesIn({ changes }) {
  const moves = new Map();
  const open = new Set();
  for (const change of changes.filter(({ before, after }) => before.books !== after.books)) {
    const { intents } = change.after.books;
    for (const attempt of open) {
      if (intents.some((intent) => intent.attempt?.signature === attempt.signature)) continue;
      attempt.ended = change;
      open.delete(attempt);
    }
    for (const { id, tick, move, batch, attempt } of intents) {
      if (!moves.has(id)) moves.set(id, { id, tick, ...move, approved: change, attempts: [] });
      const { attempts } = moves.get(id);
      if (!attempt || open.has(attempts.at(-1))) continue;
      attempts.push({ signature: attempt.signature, batch, stored: change });
      open.add(attempts.at(-1));
    }
  }
  return [...moves.values()];
}

/** Promise 5. */
export function* movesHappenOnce(mind, evidence) {
  const landings = evidence.landings.filter(
    ({ intent, accounts }) => intent && accounts.includes(mind.wallet),
  );
  const stored = new Set();
  const ticks = new Map(mind.ticks.map((tick) => [tick.id, tick]));

  for (const move of mind.moves) {
    const { id, tick, attempts } = move;
    if (tick && ticks.get(tick)?.change !== move.approved)
      yield `${id} was not stored with its tick`;
    for (const attempt of attempts) {
      const { signature } = attempt;
      stored.add(signature);
      if (evidence.sent.get(signature)?.moment < attempt.stored.moment)
        yield `${id} was sent before it was stored`;
      const landing = landings.find((each) => each.signature === signature);
      const entries = attempt.ended?.entries.filter((entry) => entry.signature === signature) ?? [];
      if (landing) yield* bookedAsLanded(move, landing, entries, mind, evidence);
      else if (entries.length > 0) yield `${id} was booked and never landed`;
      const isLastWord = (step) => step.signature === signature && step.text.startsWith('Paid');
      const isPaid = move.action === 'pay' && landing && !landing.err;
      if (isPaid && !ticks.get(tick)?.records[0]?.steps.some(isLastWord))
        yield `${id} was paid, and its tick does not say so`;
    }
    const successes = landings.filter(({ intent, err }) => intent === id && !err);
    if (new Set(successes.map(({ batch }) => batch)).size < successes.length)
      yield `${id} landed twice`;
    yield* paidAsApproved(move, successes, evidence);
  }
  for (const { signature, intent } of landings)
    if (!stored.has(signature)) yield `a transaction of ${intent} landed and was never stored`;
  const movesOf = Map.groupBy(mind.moves, ({ tick }) => tick);
  for (const { id, zone, records } of mind.ticks) {
    if (records.length !== 1) yield `${id} was published ${records.length} times`;
    if (zone !== 'commit' || !records[0]) continue;
    const made = movesOf.get(id)?.length ?? 0;
    const decided = records[0].steps.filter(
      ({ kind, text }) => kind === 'DECISION' && !text.includes('no money'),
    );
    if (made !== decided.length || made !== records[0].moves)
      yield `${id} made ${made} moves, and published ${decided.length}`;
  }
}

function* bookedAsLanded({ id, tick, action }, landing, entries, { wallet }, { feePayer }) {
  const { accounts, gains, fee, wrappedOf } = landing;
  if (accounts[0] !== (tick ? wallet : feePayer)) yield `the wrong wallet paid the fee of ${id}`;
  // What a buy unwraps was the mind's already, and is booked later as income.
  const unwrapped = action === 'buy_back' ? Math.min(0, gains[wrappedOf(wallet)] ?? 0) : 0;
  const [moved, booked] = [
    gains[accounts.indexOf(wallet)] + unwrapped,
    gainOf(entries, ...IN_WALLET),
  ];
  if (moved !== booked || gainOf(entries, 'network_fees') !== fee)
    yield `${id} changed the wallet by ${moved}, and was booked as ${booked}`;
}

export const paymentsIn = (landings) =>
  landings.flatMap(({ accounts, gains }) =>
    accounts.map((to, index) => ({ to, gain: gains[index] })).filter(({ gain }) => gain > 0),
  );

function* paidAsApproved({ id, action, amount, payee }, successes, { keeperWallet }) {
  const payments = paymentsIn(successes);
  const only = { pay: payee?.address, purse_share: keeperWallet }[action];
  if (only && payments.some(({ to, gain }) => to !== only || gain !== amount))
    yield `${id} paid other than was approved`;
  if (action !== 'reward_holders') return;
  if (new Set(payments.map(({ to }) => to)).size < payments.length)
    yield `${id} paid a holder twice`;
  if (total(payments.map(({ gain }) => gain)) > amount) yield `${id} paid more than was approved`;
}

/** Promise 6. Each of the model's calls answers for one move at most. */
export function* namesAndWholeUnits({ moves, callsBy }) {
  const used = new Set();
  for (const { id, action, amount, payee, approved } of moves.filter(({ tick }) => tick)) {
    const places = action === 'burn' ? 6 : 9;
    const digits = String(amount).padStart(places + 1, '0');
    const whole = Number(`${digits.slice(0, -places)}.${digits.slice(-places)}`);
    const call = (callsBy.get(approved.by) ?? [])
      .flatMap(({ message }) => message?.tool_calls ?? [])
      .filter((each) => each.function.name === action && each.function.arguments.endsWith('}'))
      .find((each) => {
        const asked = JSON.parse(each.function.arguments);
        return (
          !used.has(each) &&
          Number(asked.amount) === whole &&
          (!payee || asked.payee === payee.name)
        );
      });
    if (!call) yield `${id} is not what its model asked for`;
    used.add(call);
  }
  for (const { by, request } of [...callsBy.values()].flat()) {
    const tools = by.name === 'commit' ? JSON.stringify(request.tools) : '';
    if (/address|lamports|"mint"/i.test(tools)) yield 'a tool takes an address or a base unit';
  }
}
