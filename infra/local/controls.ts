import { createHash } from 'node:crypto';
import { getAddressDecoder, type Address } from '@solana/kit';
import { ok, unsupported, type Answer, type Call } from './call.ts';
import type { Chain } from './chain/chain.ts';
import type { PlatformInfo } from './manifest.ts';
import type { TimeTravel } from './time-travel.ts';

const TOKEN_2022 = 'TokenzQdBNbLqP5VEhdkAS6EPFLC1PHnBqCXEpPxuEb' as Address;

/** What the `minds` command can ask of a local platform alone. */
export interface Controls {
  info(input: object): PlatformInfo;
  /** The same name and symbol give the same mint. */
  mint(input: { name: string; symbol: string }): Address;
  fees(input: { wallet: Address; lamports: string }): void;
  skip(input: { durationMs: number }): Promise<void>;
  run(input: { durationMs: number }): Promise<void>;
}

export function serveControls(
  chain: Chain,
  travel: TimeTravel,
  info: () => PlatformInfo,
): (call: Call<never>) => Promise<Answer> {
  const controls: Controls = {
    info,
    mint({ name, symbol }) {
      const mint = getAddressDecoder().decode(
        createHash('sha256')
          .update(JSON.stringify([name, symbol]))
          .digest(),
      );
      const data = Buffer.alloc(82);
      data.set([6, 1], 44);
      if (!chain.account(mint))
        chain.setAccount(mint, { lamports: 1_461_600n, owner: TOKEN_2022, data });
      return mint;
    },
    fees: ({ wallet, lamports }) => chain.deposit(wallet, BigInt(lamports)),
    skip: ({ durationMs }) => travel.skip(durationMs),
    run: ({ durationMs }) => travel.run(durationMs),
  };
  return async (call) =>
    Object.hasOwn(controls, call.operation)
      ? ok({ result: await controls[call.operation as keyof Controls](call.input) })
      : unsupported(call);
}
