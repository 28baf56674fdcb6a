import { getAddressDecoder, isOffCurveAddress } from '@solana/kit';
import { randomFor } from './random.ts';
import { chain } from './rpc-node.ts';

export const SOL = 1_000_000_000;
const TOKEN = 1_000_000;

/** An address that somebody could hold the key to. */
export function person(name) {
  for (const random = randomFor(name); ;) {
    const address = getAddressDecoder().decode(random.bytes(32));
    if (!isOffCurveAddress(address)) return address;
  }
}

/** More than one transaction can pay. */
const HOLDERS = Array.from({ length: 18 }, (_, index) => person(`holder ${index}`));

const buy = ({ mint }, owners, random) =>
  chain.pump.addHolders(
    mint,
    owners.map((owner) => ({ owner, tokens: BigInt(random.spread(1e4, 1e7) * TOKEN) })),
  );

export async function openMarket(mind, random) {
  await buy(mind, HOLDERS.slice(0, random.pick([0, 3, 3, 18])), random);
  await chain.pump.accrueFees(mind.mint, BigInt(mind.isPoor ? 0.025 * SOL : 5 * SOL));
}

/** What the rest of the world does to a coin between two wakes. */
export async function trade(mind, random) {
  const { mint, wallet, isPoor } = mind;
  const income = BigInt(isPoor ? random.spread(1e4, 2e6) : random.spread(1e6, SOL));
  if (random.chance(isPoor ? 0.2 : 0.04)) await chain.pump.accrueFees(mint, income);
  if (random.chance(0.02)) chain.deposit(wallet, income + 1_000_000n);
  if (random.chance(0.02)) await buy(mind, [random.pick([wallet, ...HOLDERS])], random);
  if (random.chance(0.005)) await chain.pump.claimAsStranger(mint);
  if (random.chance(0.005) && !mind.hasGraduated) {
    mind.hasGraduated = true;
    await chain.pump.graduate(mint);
  }
}
