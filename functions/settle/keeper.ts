import { readBooking, writeBooking } from '../core/books/booking.ts';
import { CREATE_COMPUTE_UNITS, createInstructions } from '../core/chain/pump/create.ts';
import { simulate } from '../core/chain/simulate.ts';
import { viewWallet } from '../core/chain/wallet-view.ts';
import type { KeeperAnswer, KeeperRequest, Reconciled } from '../core/lambda/keeper-requests.ts';
import { readSecret } from '../core/lambda/secrets.ts';
import type { Database } from '../core/store/items.ts';
import { openStore } from '../core/store/store.ts';
import { followToEnd } from './follow.ts';
import { deriveFeePayer, deriveMint, deriveWallet } from './keys.ts';
import { reconcile } from './restore/reconcile.ts';
import { takeSnapshot, withPin } from './rewards/snapshots.ts';
import { openSettler, type Settler } from './settler.ts';

export async function answerKeeper(
  database: Database,
  request: KeeperRequest,
  deadline: number,
): Promise<KeeperAnswer | Reconciled> {
  const seed = await readSecret('seed');
  switch (request.ask) {
    case 'feePayer':
      return { address: (await deriveFeePayer(seed)).address };
    case 'mint':
      return { address: (await deriveMint(seed, request.launchId)).address };
    case 'wallet':
      return { address: (await deriveWallet(seed, request.mint)).address };
    case 'countHolders':
      await pinHolders(await openSettler(openStore(database, request.mint)));
      return { address: request.mint };
    case 'reconcile':
      return reconcile(
        await openSettler(openStore(database, request.mint)),
        request.isDryRun,
        deadline,
      );
    case 'createToken':
      await createToken(await openSettler(openStore(database, request.mint)), seed, deadline);
      return { address: request.mint };
  }
}

/**
 * Creates the token of a mind that is already recorded, so no token is ever without its mind.
 * Nothing is stored first: the chain itself lets a mint be made only once.
 */
async function createToken(
  { rpc, record, feePayer }: Settler,
  seed: string,
  deadline: number,
): Promise<void> {
  const { creation, name, symbol, wallet: creator } = record;
  const exists = async (): Promise<boolean> =>
    (await viewWallet(rpc, { record, leastSlot: 0n, now: Date.now() })).market.venue !== 'none';
  if (!creation || (await exists())) return;

  const mint = await deriveMint(seed, creation.launchId);
  const instructions = await createInstructions({
    mint,
    payer: feePayer,
    creator,
    name,
    symbol,
    uri: creation.uri,
  });
  const simulation = await simulate(rpc, {
    payer: feePayer,
    instructions,
    memo: 'tokenminds launch',
    extraUnits: CREATE_COMPUTE_UNITS,
  });
  const fate =
    'error' in simulation
      ? simulation.error
      : await followToEnd(rpc, await simulation.sign(), deadline);
  if ((typeof fate === 'object' && !fate.failed) || (await exists())) return;
  throw new Error(
    `The token was not created (${typeof fate === 'object' ? `${fate.signature} failed` : fate}).`,
  );
}

/** Counts the holders just before a wind-down is announced, so that buying on the news earns nothing. */
function pinHolders(settler: Settler): Promise<void> {
  return settler.store.transact(async (transaction) => {
    const counted = await takeSnapshot(
      settler,
      transaction,
      await readBooking(transaction),
      Date.now(),
    );
    await writeBooking(transaction, 'settle', withPin(counted, true));
  });
}
