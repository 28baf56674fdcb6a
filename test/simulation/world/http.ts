import { actor } from './clock.ts';
import { serveOpenRouter } from './openrouter.ts';
import { outside } from './outside.ts';
import { serveRpcNode } from './rpc-node.ts';
import { touch } from './run.ts';
import { serveSearch } from './web.ts';

const SERVICES = {
  'openrouter.invalid': serveOpenRouter,
  'rpc.invalid': serveRpcNode,
  'search.invalid': serveSearch,
};

function orAborted(work, signal) {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
    work.then(resolve, reject);
  });
}

/** A service answers with its status and headers, and then with `text`, which may come late or never. */
export async function exchange({ url, body, signal: given, timeoutMs }) {
  const signal = given ?? (timeoutMs && AbortSignal.timeout(timeoutMs));
  const address = new URL(url);
  touch({ access: 'call', service: address.hostname.split('.')[0] });
  const perform = () => {
    // What is given up on before it leaves is never sent.
    signal?.throwIfAborted();
    return SERVICES[address.hostname](address, body && String(body));
  };
  const isDecisive = /chat/.test(address.pathname) && actor().name === 'commit';
  const what = `${address.hostname}${address.pathname}`;
  const answer = await orAborted(outside(what, perform, { isDecisive }), signal);
  const { status = 200, headers, text } = answer;
  return {
    status,
    headers: { 'content-type': 'application/json', ...headers },
    bytes: async () => Buffer.from(text.call ? await orAborted(text(), signal) : text),
  };
}

export async function simulatedFetch(input, init = {}) {
  const { bytes, ...head } = await exchange({ ...init, url: input.url ?? input });
  const pull = async (controller) => {
    controller.enqueue(await bytes());
    controller.close();
  };
  return new Response(new ReadableStream({ pull }), head);
}
