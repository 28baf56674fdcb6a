import { createHash } from 'node:crypto';
import { createKeyPairSignerFromPrivateKeyBytes, type Address } from '@solana/kit';
import { ok, unsupported, type Answer, type Call } from './call.ts';
import type { Chain } from './chain/chain.ts';
import type { PlatformInfo } from './manifest.ts';
import type { TimeTravel } from './time-travel.ts';

/** What five traders buy, in base units, so that a token has holders to reward. */
const TRADES = [500_000n, 300_000n, 120_000n, 60_000n, 20_000n].map(
  (tokens) => tokens * 1_000_000n,
);

/** What the `minds` command can ask of a local platform alone. */
export interface Controls {
  info(input: object): PlatformInfo;
  /** Creator fees on the token's market, or a plain transfer where it has none of the wallet's. */
  fees(input: {
    mint: Address;
    wallet: Address;
    isCreator: boolean;
    lamports: string;
  }): Promise<void>;
  graduate(input: { mint: Address }): Promise<void>;
  skip(input: { durationMs: number }): Promise<void>;
  run(input: { durationMs: number }): Promise<void>;
}

/** A real key's address, the same for the same name. */
export async function playAddress(name: string): Promise<Address> {
  return (await createKeyPairSignerFromPrivateKeyBytes(createHash('sha256').update(name).digest()))
    .address;
}

export function serveControls(
  chain: Chain,
  travel: TimeTravel,
  info: () => PlatformInfo,
): (call: Call<never>) => Promise<Answer> {
  const traded = new Set<Address>();
  const controls: Controls = {
    info,
    async fees({ mint, wallet, isCreator, lamports }) {
      if (!isCreator) return chain.deposit(wallet, BigInt(lamports));
      if (!(await chain.pump.accrueFees(mint, BigInt(lamports))))
        throw new Error('Its token has not been created. Run its launch again.');
      if (traded.has(mint)) return;
      traded.add(mint);
      const holders = await Promise.all(
        TRADES.map(async (tokens, index) => ({
          owner: await playAddress(`trader ${index}`),
          tokens,
        })),
      );
      await chain.pump.addHolders(mint, holders);
    },
    graduate: ({ mint }) => chain.pump.graduate(mint),
    skip: ({ durationMs }) => travel.skip(durationMs),
    run: ({ durationMs }) => travel.run(durationMs),
  };
  return async (call) =>
    Object.hasOwn(controls, call.operation)
      ? ok({ result: await controls[call.operation as keyof Controls](call.input) })
      : unsupported(call);
}
