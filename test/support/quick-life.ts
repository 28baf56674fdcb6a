import { join } from 'node:path';
import { createSolanaRpcFromTransport, isSolanaError } from '@solana/kit';
import { parseJsonWithBigInts, stringifyJsonWithBigInts } from '@solana/rpc-spec-types';
import { afterAll, vi } from 'vitest';
import { findModel } from '../../catalog/read.ts';
import { COMMIT } from '../../functions/commit/tick.ts';
import { emptyTreasury, TREASURY } from '../../functions/core/books/treasury.ts';
import { TOKEN_PROGRAM } from '../../functions/core/chain/token.ts';
import { errandsDue } from '../../functions/core/errands/send.ts';
import { LAUNCH_RECORD } from '../../functions/core/mind/launch-record.ts';
import { TERMS as TERMS_DOC } from '../../functions/core/mind/terms.ts';
import { emptyPurse, PURSE } from '../../functions/core/purse/purse.ts';
import { openStore } from '../../functions/core/store/store.ts';
import { runTick } from '../../functions/core/thinking/run-tick.ts';
import { MINUTE_MS } from '../../functions/core/time.ts';
import { fetchTool } from '../../functions/core/web/fetch-tool.ts';
import { runErrand } from '../../functions/errand/run-errand.ts';
import { researchWith } from '../../functions/research/tick.ts';
import { keepUp } from '../../functions/research/upkeep.ts';
import { deriveWallet } from '../../functions/settle/keys.ts';
import { settle } from '../../functions/settle/settle.ts';
import { wake } from '../../functions/wake/wake.ts';
import { openChain } from '../../infra/local/chain/chain.ts';
import { serveRpc } from '../../infra/local/chain/rpc.ts';
import { person } from './chain.ts';
import { memoryDatabase } from './memory-database.ts';
import { reply } from './model.ts';
import { scratchFolder } from './scratch.ts';
import { TERMS } from './terms.ts';

const START = Date.parse('2027-01-04T01:00:00Z');
vi.useFakeTimers({ toFake: ['Date'], now: START });
afterAll(() => vi.useRealTimers());
const chain = openChain(join(scratchFolder(), 'chain'), { now: () => Date.now() });

/**
 * A life through the functions' own code in this process, with no bundle, queue or socket between,
 * for tests that need thousands. `world` gives the model's replies, the pages, and any RPC faults.
 */
export async function quickLife(world) {
  vi.setSystemTime(START);
  const database = memoryDatabase();
  const mint = person();
  const signer = await deriveWallet('seed', mint);
  const store = openStore(database, mint);
  const { name = 'Token' } = world;
  const record = {
    mint,
    wallet: signer.address,
    name,
    symbol: name,
    persona: 'Plain.',
    model: findModel('anthropic/claude-haiku-4.5'),
    token: { program: TOKEN_PROGRAM, decimals: 6 },
    launchedAt: START,
  };
  await store.transact(async (transaction) => {
    transaction.write(LAUNCH_RECORD, record);
    transaction.write(TERMS_DOC, {
      ...TERMS,
      limits: { ...TERMS.limits, actions: ['pay', 'fund_thinking'] },
    });
    transaction.write(PURSE, emptyPurse());
    transaction.write(TREASURY, emptyTreasury(6));
  });

  const serve = serveRpc(chain);
  const rpc = createSolanaRpcFromTransport(async ({ payload }) => {
    const { body } = await serve({
      operation: payload.method,
      input: JSON.parse(stringifyJsonWithBigInts(payload)),
    });
    const answer = parseJsonWithBigInts(body);
    return world.rpc?.(payload.method, answer) ?? answer;
  });
  const openRouter = {
    async chat(request) {
      const has = (tool) => request.tools?.some((each) => each.function.name === tool);
      const answer = world[has('pay') ? 'commit' : has('finish') ? 'research' : 'worker']?.(
        request,
      ) ?? [[has('pay') ? 'do_nothing' : 'finish', { decision: 'None.' }]];
      return { status: 200, ...(Array.isArray(answer) ? reply(request, answer) : answer) };
    },
    generationCost: async () => undefined,
    modelStatus: async () => 'live',
    freeRequests: async () => ({ limit: 1_000, used: 0 }),
  };
  const fetcher = async () => ({
    fetch: async (url, _, isRevoked) =>
      isRevoked(url)
        ? { visited: [], error: 'revoked' }
        : { visited: [url], url, text: world.page(url) },
  });
  const kit = async ({ lineage }) => {
    const web = { store, lineage, fetcher, documents: new Map(), fetchesLeft: 9 };
    return {
      tools: [{ ...fetchTool, run: (input) => fetchTool.run(input, web) }],
      guidance: '',
      [Symbol.asyncDispose]: async () => undefined,
    };
  };
  const settleNow = (deadline) =>
    settle({ store, rpc, record, wallet: signer, feePayer: signer }, deadline).catch((error) => {
      // The queue would deliver the job again.
      if (!isSolanaError(error)) throw error;
    });

  return {
    store,
    counts: database.counts,
    earn: (lamports) => chain.deposit(record.wallet, lamports),
    skip: (durationMs) => vi.setSystemTime(Date.now() + durationMs),
    /** A wake, and all that it starts. */
    async wake() {
      const deadline = Date.now() + 5 * MINUTE_MS;
      for (const { queue, job } of (await wake(store, async () => ({ rpc }))).sent) {
        if (queue === 'commit')
          await runTick(COMMIT, { store, openRouter, tick: job.tick, deadline });
        if (
          queue === 'settle' ||
          (queue === 'commit' && (await store.read(TREASURY)).intents.length > 0)
        )
          await settleNow(deadline);
        if (queue === 'research')
          await (job.job === 'upkeep'
            ? keepUp(store, openRouter, job)
            : runTick(researchWith(fetcher), { store, openRouter, tick: job.tick, deadline }));
      }
      for (const { queue: worker, job } of errandsDue(mint, await store.read(PURSE), Date.now())) {
        await runErrand({
          store,
          openRouter,
          worker,
          kits: [kit],
          number: job.errand,
          deadline: deadline + 7 * MINUTE_MS,
        });
      }
    },
  };
}
