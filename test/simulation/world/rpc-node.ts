import { getBase58Decoder } from '@solana/kit';
import { openChain } from '../../../infra/local/chain/chain.ts';
import { addressNamed } from '../../../infra/local/chain/derive.ts';
import { serveRpc } from '../../../infra/local/chain/rpc.ts';
import { actor, after, MINUTE, now, SECOND } from './clock.ts';
import { evidence, isUnder, note, runAs, stamp, strikes } from './run.ts';
import { broken, json, never, OUTSIDE } from './wire.ts';

const FINALITY_MS = 13 * SECOND;
const REPLIES_KEPT = 6;
const [WHALE, WHALE_TOKENS] = [addressNamed('whale'), 100_000_000_000_000n];

// The chain asks this clock for the slot and for the age of SOL's price. Only the price may lag.
let priceLagMs = 0;
export const chain = openChain('', { now: () => now() - priceLagMs });
const readAccount = chain.account.bind(chain);
chain.account = (address) => {
  priceLagMs = isUnder('stale price') ? 10 * MINUTE : 0;
  const account = readAccount(address);
  priceLagMs = 0;
  return account;
};
// litesvm lists accounts in an order that differs from run to run.
const listAccounts = chain.accountsOwnedBy.bind(chain);
chain.accountsOwnedBy = (program) => listAccounts(program).sort(([a], [b]) => (a < b ? -1 : 1));
const serve = serveRpc(chain);

/** What this node has answered before. A lagging node is one that still would. */
const replies = new Map();
/** For each transaction, when the node calls it final, and whether it has been seen on a dead fork. */
const progress = new Map();

function send(wireBase64) {
  const wire = Buffer.from(wireBase64, 'base64');
  const signature = getBase58Decoder().decode(wire.subarray(1, 65));
  if (evidence.sent.has(signature)) return signature;
  evidence.sent.set(signature, { ...stamp('sent', wireBase64), wireBase64 });
  const { random, symbol } = actor();
  const land = (finalInMs) => {
    chain.send(wire);
    note(chain.landed.has(signature) ? 'landed' : 'too late to land');
    progress.set(signature, { finalAt: now() + finalInMs });
  };
  if (strikes('transaction dropped')) {
    progress.set(signature, { forkEndsAt: now() + random.pick([0, FINALITY_MS]) });
  } else if (strikes('transaction late')) {
    // Often in the last moments of its blockhash, or just after them.
    const delayMs = random.pick([random.below(60 * SECOND), 55 * SECOND + random.below(7_000)]);
    runAs({ name: 'validator', symbol }, () => after(delayMs, () => land(FINALITY_MS)));
  } else if (strikes('trade ahead of a transaction')) {
    // Somebody buys just ahead of it, which is the end of a buy and nothing to any other move.
    const { mint } = evidence.minds.find((mind) => mind.symbol === symbol);
    const trade = (tokens) => chain.pump.addHolders(mint, [{ owner: WHALE, tokens }]);
    void trade(WHALE_TOKENS);
    land(0);
    void trade(-WHALE_TOKENS);
  } else land(random.pick([0, 0, 0, SECOND]));
  return signature;
}

/** A node with no archive has a day or two. This one has minutes, so that a crash outlasts them. */
const firstSlotKept = () =>
  isUnder('RPC node keeps little history') ? Number(chain.slot()) - 1_500 : 0;

function statusOf(signature) {
  const { finalAt = 0, forkEndsAt = 0 } = progress.get(signature) ?? {};
  const landed = chain.landed.get(signature);
  const confirmationStatus = !landed ? 'processed' : now() < finalAt ? 'confirmed' : 'finalized';
  if (landed ? landed.slot < firstSlotKept() : now() >= forkEndsAt) return null;
  return { slot: landed?.slot ?? 0, err: landed?.err ?? null, confirmationStatus };
}

async function truthOf({ id, method, params }) {
  const result = (value) => JSON.stringify({ jsonrpc: '2.0', id, result: value });
  if (method === 'getFirstAvailableBlock') return result(firstSlotKept());
  if (method === 'sendTransaction') return result(send(params[0]));
  if (method === 'getSignatureStatuses')
    return result({ context: { slot: Number(chain.slot()) }, value: params[0].map(statusOf) });
  const { body } = await serve({ operation: method, input: { id, params } });
  return body.replace('"logs":[', `"logs":["Program log: ${OUTSIDE} error",`);
}

const rpcError = (id, code) =>
  json({ jsonrpc: '2.0', id, error: { code, message: OUTSIDE, data: { contextSlot: 1 } } });

/** An earlier answer. Some providers refuse to give one that is too old, and some give it anyway. */
function laggingReply({ id, method, params }, earlier) {
  const { random } = actor();
  const unknown = (result) => json({ jsonrpc: '2.0', id, result });
  if (method === 'getTransaction') return unknown(null);
  if (method === 'getSignatureStatuses') {
    const since = chain.landed.get(params[0][0])?.slot ?? Number(chain.slot());
    return unknown({ context: { slot: since - random.spread(1, 300) }, value: [null] });
  }
  return earlier.length > 0 && random.chance(0.7)
    ? { text: random.pick(earlier) }
    : rpcError(id, -32016);
}

export async function serveRpcNode(_, body) {
  const request = JSON.parse(body);
  const { id, method, params } = request;
  const { random } = actor();
  note(method);
  if (isUnder('RPC outage')) throw broken('ECONNREFUSED');
  if (strikes('RPC node fails')) {
    if (random.chance(0.5)) await truthOf(request);
    return random.pick([
      never,
      () => Promise.reject(broken('ECONNRESET')),
      () => json({ error: OUTSIDE }, random.pick([429, 502])),
      () => ({ text: `<html>${OUTSIDE}` }),
      () => rpcError(id, -32005),
    ])();
  }
  if (!method.startsWith('get') || method === 'getFirstAvailableBlock')
    return { text: await truthOf(request) };

  const question = `${method} ${params?.[0]} ${JSON.stringify(params?.[1]?.filters)}`;
  const earlier = replies.get(question) ?? [];
  const isLagging = strikes('RPC node lags');
  const reply = isLagging ? laggingReply(request, earlier) : { text: await truthOf(request) };
  if (!isLagging) replies.set(question, [...earlier, reply.text].slice(-REPLIES_KEPT));
  if (method === 'getProgramAccounts')
    evidence.holderLists.push({ at: now(), by: actor(), text: reply.text });
  return reply;
}
