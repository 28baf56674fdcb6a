import type { Address } from '@solana/kit';
import { readAccounts } from '../../../functions/core/chain/accounts.ts';
import { signaturesOf } from '../../../functions/core/chain/history.ts';
import { decodeSolPrice, PYTH_SOL_USD } from '../../../functions/core/chain/pyth.ts';
import { inTime, type SolanaRpc } from '../../../functions/core/chain/rpc.ts';
import { formatUsd } from '../../../functions/core/money.ts';
import {
  chainOf,
  checkKeeperWallet,
  feePayerWords,
  findChainSettings,
  readFeePayer,
} from '../chain.ts';
import { askSettle } from '../invoke.ts';
import type { Platform } from '../platform.ts';
import type { Checks, Finding } from './finding.ts';
import { countHolders, rehearseBuy, rehearseClaim, rehearseLaunch } from './rehearsals.ts';

const NO_COIN = { skipped: 'there is no mind yet. Give any pump.fun coin with --mint' };

async function reach(platform: Platform): Promise<{ rpc: SolanaRpc; slot: bigint }> {
  const rpc = await chainOf(platform);
  const { absoluteSlot: slot } = await rpc
    .getEpochInfo({ commitment: 'finalized' })
    .send(inTime())
    .catch((cause: unknown) => {
      throw new Error('The RPC does not answer. Give another with `minds secrets set`.', { cause });
    });
  return { rpc, slot };
}

export function chainChecks(platform: Platform, mint: Address | undefined): Checks {
  let reached: ReturnType<typeof reach> | undefined;
  const reachOnce = (): ReturnType<typeof reach> => (reached ??= reach(platform));
  let payer: Promise<Address> | undefined;
  const feePayer = (): Promise<Address> => (payer ??= askSettle(platform, { ask: 'feePayer' }));
  const withRpc = (check: (rpc: SolanaRpc) => Promise<Finding>) => (): Promise<Finding> =>
    reachOnce().then(
      ({ rpc }) => check(rpc),
      () => ({ skipped: 'it needs the RPC' }),
    );

  return {
    rpc: async () => `it answers, at slot ${(await reachOnce()).slot}`,
    history: withRpc(async (rpc) => {
      await signaturesOf(rpc, await feePayer())
        .next()
        .catch((cause: unknown) => {
          throw new Error(
            "The RPC does not list a wallet's transactions, so nothing can be signed. Use one that serves getSignaturesForAddress.",
            { cause },
          );
        });
      return "the RPC lists a wallet's transactions";
    }),
    feePayer: withRpc(async (rpc) => {
      const found = await readFeePayer(platform, rpc);
      if (found.isLow) throw new Error(feePayerWords(found));
      return feePayerWords(found);
    }),
    async keeperWallet() {
      const wallet = (await findChainSettings(platform))?.keeperWallet;
      if (!wallet)
        throw new Error(
          "None is set, so the purse's share cannot reach you. Run `minds secrets set --keeper-wallet ADDRESS`.",
        );
      return withRpc((rpc) => checkKeeperWallet(platform, rpc, wallet).then(() => wallet))();
    },
    price: withRpc(async (rpc) => {
      const pyth = (await readAccounts(rpc, [PYTH_SOL_USD])).accounts.get(PYTH_SOL_USD);
      const price = pyth && decodeSolPrice(pyth.owner, pyth.data, platform.now());
      if (!price)
        throw new Error(
          "Pyth's price is missing, stale or unsure, so no purse is being credited. Is the RPC on mainnet?",
        );
      return `SOL is worth $${formatUsd(price.nanoUsdPerSol)}`;
    }),
    holders: withRpc(async (rpc) => (mint ? countHolders(rpc, mint) : NO_COIN)),
    launch: withRpc(async (rpc) => rehearseLaunch(rpc, await feePayer())),
    claim: withRpc(async (rpc) => (mint ? rehearseClaim(rpc, await feePayer(), mint) : NO_COIN)),
    buy: withRpc(async (rpc) => (mint ? rehearseBuy(rpc, await feePayer(), mint) : NO_COIN)),
  };
}
