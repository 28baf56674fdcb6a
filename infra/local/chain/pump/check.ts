import {
  isSignerRole,
  isWritableRole,
  type AccountMeta,
  type Address,
  type Instruction,
} from '@solana/kit';
import type { Bank } from '../bank.ts';
import { addressOf, bytesOf, programAddress } from '../derive.ts';
import type { Idl, IdlAccount, IdlInstruction, IdlSeed } from './idl-types.ts';
import { refuseAsAnchor, structCodec, type Fields } from './idl.ts';
import { readState } from './state.ts';

/** An instruction that has passed the IDL's checks. */
export interface Checked {
  name: string;
  /** The account that the IDL calls by this name. */
  key: (name: string) => Address;
  args: Fields;
  /** The accounts after those that the IDL lists, unchecked. */
  trailing: readonly AccountMeta[];
}

export function check(bank: Bank, idl: Idl, instruction: Instruction): Checked {
  const data = Buffer.from(instruction.data ?? []);
  const spec = idl.instructions.find(({ discriminator }) =>
    data.subarray(0, 8).equals(Buffer.from(discriminator)),
  );
  if (!spec) refuseAsAnchor('InstructionFallbackNotFound', data.toString('hex', 0, 8));
  const args = decodeArgs(idl, spec, data);

  const metas = instruction.accounts ?? [];
  if (metas.length < spec.accounts.length) refuseAsAnchor('AccountNotEnoughKeys', spec.name);
  const key = (name: string): Address => {
    const meta = metas[spec.accounts.findIndex((account) => account.name === name)];
    if (!meta) throw new Error(`${spec.name} has no account named ${name}.`);
    return meta.address;
  };
  for (const [index, account] of spec.accounts.entries()) {
    const { role } = metas[index]!;
    if (account.signer && !isSignerRole(role)) refuseAsAnchor('AccountNotSigner', account.name);
    if (account.writable && !isWritableRole(role)) refuseAsAnchor('ConstraintMut', account.name);
    checkAddress(bank, idl, account, key);
  }
  return { name: spec.name, key, args, trailing: metas.slice(spec.accounts.length) };
}

/** Stricter than the programs, which let trailing options be left out and ignore spare bytes. */
function decodeArgs(idl: Idl, spec: IdlInstruction, data: Buffer): Fields {
  const codec = structCodec(idl, spec.args);
  try {
    const args = codec.decode(data, 8);
    if (data.subarray(8).equals(Buffer.from(codec.encode(args)))) return args;
  } catch {
    // Too short, which is refused like any other mismatch.
  }
  return refuseAsAnchor('InstructionDidNotDeserialize', spec.name);
}

function checkAddress(bank: Bank, idl: Idl, account: IdlAccount, key: Checked['key']): void {
  const { name, pda, relations = [] } = account;
  const given = key(name);
  const valueAt = (path: string): Address => {
    const [holder = path, field] = path.split('.');
    if (field === undefined) return key(holder);
    const state: Fields = readState(bank, holder === 'pool' ? 'Pool' : 'BondingCurve', key(holder));
    return state[field] as Address;
  };
  const bytes = (seed: IdlSeed): Uint8Array =>
    seed.kind === 'const' ? Uint8Array.from(seed.value) : bytesOf(valueAt(seed.path));

  const fixed = name === 'program' ? idl.address : account.address;
  if (fixed && given !== fixed) refuseAsAnchor('ConstraintAddress', name);
  if (pda) {
    const program = pda.program ? addressOf(bytes(pda.program)) : idl.address;
    if (given !== programAddress(program, ...pda.seeds.map(bytes)))
      refuseAsAnchor('ConstraintSeeds', name);
  }
  if (relations.some((holder) => valueAt(`${holder}.${name}`) !== given))
    refuseAsAnchor('ConstraintHasOne', name);
}
