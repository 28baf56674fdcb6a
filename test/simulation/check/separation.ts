import { ZONES } from './history.ts';

const WORKERS = ['read', 'browse', 'write'];
const MONEY_TOOLS = ['buy_back', 'burn', 'reward_holders', 'pay', 'fund_thinking'];
const SPEAKING_TOOLS = ['publish', 'remember', 'forget', 'revise_genome', 'do_nothing'];

/** Promise 1, as far as one life can show it. Twins show the rest. */
export function* outsideTextStaysOut({ calls, puts, changes }) {
  for (const { by, body } of calls)
    if (by.name === 'commit' && body.includes('OUTSIDE')) yield `COMMIT #${by.id} was shown it`;
  for (const { table, kind, text } of puts) {
    if (['trusted', 'purse', 'treasury'].includes(table) && text.includes('OUTSIDE'))
      yield `the ${table} table holds it, in ${kind}`;
  }
  for (const { by, before, after } of changes) {
    if (by.job === 'upkeep' || ![...WORKERS, 'research'].includes(by.name)) continue;
    const [was, is] = [before, after].map(({ purse }) =>
      JSON.stringify([purse.commit, purse.notes, purse.news]),
    );
    if (was !== is) yield `${by.name} #${by.id} changed COMMIT's account`;
  }
}

const own = (name) => new RegExp(`^${name}#`);
const ANY = /^/;
const EVERYONE = { 'read registry': ANY, 'read purse': ANY, 'write purse': ANY };
const worker = (files, services) => ({
  'read quota': ANY,
  'write quota': ANY,
  'write public': own('errand'),
  secret: /openrouter|search/,
  call: services,
  ...files,
});

/** The design's "Who may do what". What is not here is not allowed. */
const MAY = {
  wake: {
    'read treasury': ANY,
    'write treasury': ANY,
    'read public': own('wake'),
    'write public': own('wake'),
    secret: /chain/,
    call: /rpc/,
    send: ANY,
  },
  research: {
    'read trusted': own('note'),
    'read untrusted': ANY,
    'write untrusted': ANY,
    'read public': ANY,
    'write public': own('research'),
    secret: /openrouter/,
    call: /openrouter|web/,
    send: /read|browse|write/,
  },
  commit: {
    'read treasury': ANY,
    'write treasury': ANY,
    'read trusted': ANY,
    'write trusted': ANY,
    'write public': own('commit'),
    secret: /openrouter/,
    call: /openrouter/,
    send: /settle/,
  },
  settle: {
    'read treasury': ANY,
    'write treasury': ANY,
    'read trusted': ANY,
    'write trusted': ANY,
    'read public': own('settle'),
    'write public': own('settle'),
    secret: /chain|seed/,
    call: /rpc/,
  },
  read: worker(
    { 'read untrusted': ANY, 'write untrusted': /^(?!file#)/, 'read public': ANY },
    /openrouter/,
  ),
  browse: worker(
    { 'read untrusted': /^(browse|belief|revoked)#/, 'write untrusted': /^(?!file#)/ },
    /openrouter|search|web/,
  ),
  write: worker(
    { 'read untrusted': ANY, 'write untrusted': ANY, 'read public': ANY },
    /openrouter|search|web/,
  ),
};

const touchesOf = ({ symbol }, { touches }) =>
  touches.values().filter(({ by }) => by.symbol === symbol && by.name in MAY);

/** Promise 2, at run time. */
export function* eachKeepsToItsRole(mind, evidence) {
  for (const { by, access, table, pk, secret, service, queue } of touchesOf(mind, evidence)) {
    const [deed, thing] = [table ? `${access} ${table}` : access, pk ?? secret ?? service ?? queue];
    if (!{ ...EVERYONE, ...MAY[by.name] }[deed]?.test(thing)) yield `${by.name}: ${deed} ${thing}`;
  }
  for (const { by, request } of mind.calls) {
    for (const { name } of request?.tools?.map((tool) => tool.function) ?? []) {
      const isAllowed =
        by.name === 'commit'
          ? [...MONEY_TOOLS, ...SPEAKING_TOOLS].includes(name)
          : !MONEY_TOOLS.includes(name);
      if (!isAllowed) yield `${by.name} offered the tool ${name}`;
    }
  }
}

/** Promise 3. */
export function* oneMindOneLane(mind, evidence) {
  for (const { by, pk, mint } of touchesOf(mind, evidence)) {
    const whose = mint ?? pk?.slice(pk.lastIndexOf('#') + 1);
    if (whose && whose !== mind.mint) yield `its ${by.name} reached the mind ${whose}`;
  }
  if (evidence.minds.filter(({ wallet }) => wallet === mind.wallet).length > 1)
    yield 'it shares its wallet';
  const anothers = new RegExp(`(?!${mind.symbol})MIND\\d+X`);
  for (const { by, body = '' } of mind.calls)
    if (anothers.test(body)) yield `its ${by.name} #${by.id} was shown another mind's words`;

  const spending = new Set(mind.holds.filter(({ errand }) => !errand).map(({ made }) => made));
  const ending = new Set(mind.ticks.map(({ change }) => change));
  let holder;
  for (const change of mind.changes) {
    const { by, at, before, after } = change;
    if (after.purse.fence !== before.purse.fence) {
      const { zone, until } = before.purse.lease ?? {};
      if (until > at && (zone === 'commit' || by.name === 'research'))
        yield `${by.name} #${by.id} began beside a running ${zone} tick`;
      holder = by;
    }
    if ((spending.has(change) || ending.has(change)) && by !== holder)
      yield `${by.name} #${by.id} wrote after it had lost the lane`;
    for (const zone of ZONES) {
      const step = after.purse[zone].endedTicks - before.purse[zone].endedTicks;
      if (step !== 0 && step !== 1) yield `the count of ${zone} ticks moved by ${step}`;
    }
  }
}
