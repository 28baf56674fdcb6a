import type { Address } from '@solana/kit';
import { readAccounts } from '../../../functions/core/chain/accounts.ts';
import { decodeSolPrice, PYTH_SOL_USD } from '../../../functions/core/chain/pyth.ts';
import { formatUsd } from '../../../functions/core/money.ts';
import { chainOf, feePayerWords, findChainSettings, readFeePayer } from '../chain.ts';
import {
  countHolders,
  rehearseBuy,
  rehearseClaim,
  rehearseLaunch,
  type Finding,
} from '../doctor/rehearsals.ts';
import { explain } from '../failure.ts';
import { allMinds, findMind } from '../find-mind.ts';
import { print, type GlobalOptions } from '../output.ts';
import { connect, type Platform } from '../platform.ts';
import { typedAddress } from '../settings/settings.ts';
import { oneLine, table } from '../terminal.ts';

export async function doctor(options: GlobalOptions & { mint?: string }): Promise<void> {
  const platform = await connect(options);
  const rpc = await chainOf(platform);
  const [feePayer, mint] = await Promise.all([
    readFeePayer(platform, rpc),
    coinToTry(platform, options.mint),
  ]);
  const noCoin = { skipped: 'there is no mind yet. Give any pump.fun coin with --mint' };

  const checks: Record<string, () => Promise<Finding>> = {
    async feePayer() {
      if (feePayer.isLow) throw new Error(feePayerWords(feePayer));
      return feePayerWords(feePayer);
    },
    async keeperWallet() {
      const wallet = (await findChainSettings(platform))?.keeperWallet;
      if (!wallet)
        throw new Error(
          "None is set, so the purse's share cannot reach you. Run `minds secrets set --keeper-wallet ADDRESS`.",
        );
      return wallet;
    },
    async price() {
      const pyth = (await readAccounts(rpc, [PYTH_SOL_USD])).accounts.get(PYTH_SOL_USD);
      const price = pyth && decodeSolPrice(pyth.owner, pyth.data, platform.now());
      if (!price)
        throw new Error(
          "Pyth's price is missing, stale or unsure, so no purse is being credited. Is the RPC on mainnet?",
        );
      return `SOL is worth $${formatUsd(price.nanoUsdPerSol)}`;
    },
    holders: async () => (mint ? countHolders(rpc, mint) : noCoin),
    launch: () => rehearseLaunch(rpc, feePayer.address),
    claim: async () => (mint ? rehearseClaim(rpc, feePayer.address, mint) : noCoin),
    buy: async () => (mint ? rehearseBuy(rpc, feePayer.address, mint) : noCoin),
  };
  const results = await Promise.all(
    Object.entries(checks).map(([check, run]) =>
      run().then(
        (found) =>
          typeof found === 'string'
            ? { check, status: 'ok', detail: found }
            : { check, status: 'skipped', detail: found.skipped },
        (error: unknown) => ({ check, status: 'failed', detail: explain(error) }),
      ),
    ),
  );
  const ok = results.every(({ status }) => status !== 'failed');
  const rows = results.map(({ status, check, detail }) => [status, check, oneLine(detail)]);
  print(
    options,
    { ok, checks: results },
    `Checked ${platform.label}, and sent nothing.\n${table(rows)}`,
  );
  if (!ok) process.exitCode = 1;
}

async function coinToTry(
  platform: Platform,
  typed: string | undefined,
): Promise<Address | undefined> {
  if (typed === undefined) return (await allMinds(platform))[0]?.mint;
  return typedAddress.safeParse(typed).data ?? (await findMind(platform, typed)).mint;
}
