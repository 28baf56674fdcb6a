import { AccountRole } from '@solana/kit';
import { describe, expect, test } from 'vitest';
import {
  beforeLaunch,
  customCode,
  isPump,
  launched,
  newAddress,
  SOL,
} from '../../../support/pump-chain.ts';

const VENUES = ['curve', 'pool'];

describe('the stand-in refuses', () => {
  const withFees = async (venue) => {
    const world = await launched(venue);
    await world.chain.pump.accrueFees(world.coin.mint, SOL);
    return [world, await world.claim()];
  };
  const buying = async (venue) => {
    const world = await launched(venue);
    return [world, (await world.buy(SOL)).instructions];
  };
  const launching = async () => {
    const world = await beforeLaunch();
    return [world, await world.create()];
  };

  test.each([
    ['a launch', launching],
    ...VENUES.map((venue) => [`a buy on the ${venue}`, () => buying(venue)]),
    ...VENUES.map((venue) => [`a claim on the ${venue}`, () => withFees(venue)]),
  ])('%s with any account or its data wrong', async (_, prepare) => {
    const [{ chain, unsigned }, instructions] = await prepare();
    expect(chain.simulate(unsigned(instructions)).err).toBeNull();
    for (const [index, instruction] of instructions.entries()) {
      if (!isPump(instruction)) continue;
      const { accounts, data } = instruction;
      const refusalOf = (change) =>
        customCode(
          chain.simulate(unsigned(instructions.with(index, { ...instruction, ...change }))).err,
        );
      for (const [at, meta] of accounts.entries()) {
        // Anybody may pay for a sweep, so a signer's place is tried without the signature.
        const role = meta.signer ? AccountRole.WRITABLE : meta.role;
        const wrong = { accounts: accounts.with(at, { address: newAddress(), role }) };
        expect(refusalOf(wrong), `account ${at} of instruction ${index}`).toBeGreaterThanOrEqual(
          2000,
        );
      }
      expect(refusalOf({ accounts: accounts.slice(0, -1) })).toBe(3005);
      expect(refusalOf({ data: Uint8Array.of(...data, 0) })).toBe(102);
      expect(refusalOf({ data: data.with(0, data[0] ^ 1) })).toBe(101);
    }
  });

  test('a curve that is not writable', async () => {
    const [{ send }, [open, buy]] = await buying('curve');
    const accounts = buy.accounts.with(3, { ...buy.accounts[3], role: AccountRole.READONLY });
    expect(customCode((await send([open, { ...buy, accounts }])).err)).toBe(2000);
  });
});
