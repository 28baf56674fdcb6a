import { readFileSync } from 'node:fs';
import {
  addCodecSizePrefix,
  getAddressCodec,
  getArrayCodec,
  getBooleanCodec,
  getI128Codec,
  getI64Codec,
  getStructCodec,
  getU128Codec,
  getU16Codec,
  getU32Codec,
  getU64Codec,
  getU8Codec,
  getUtf8Codec,
  type Codec,
} from '@solana/kit';
import { Refusal } from '../errors.ts';
import { completeCurveIdl, completePoolIdl } from './beyond-idl.ts';
import { idlFile, type IdlName } from './idl-files.ts';
import type { Idl, IdlField, IdlType } from './idl-types.ts';

export type Fields = Record<string, unknown>;

/** The files alone are read: loading either SDK's code would take far longer. */
function readIdl(name: IdlName): Idl {
  return JSON.parse(readFileSync(idlFile(name), 'utf8')) as Idl;
}

function once(load: () => Idl): () => Idl {
  let idl: Idl | undefined;
  return () => (idl ??= load());
}

export const curveIdl = once(() => completeCurveIdl(readIdl('pump')));
export const poolIdl = once(() => completePoolIdl(readIdl('pump_amm')));

const PRIMITIVES = {
  bool: getBooleanCodec(),
  u8: getU8Codec(),
  u16: getU16Codec(),
  u64: getU64Codec(),
  i64: getI64Codec(),
  u128: getU128Codec(),
  i128: getI128Codec(),
  pubkey: getAddressCodec(),
  string: addCodecSizePrefix(getUtf8Codec(), getU32Codec()),
} as Record<string, Codec<unknown>>;

export function structCodec(idl: Idl, fields: (IdlField | string)[]): Codec<Fields> {
  return getStructCodec(
    fields.map((field, index): [string, Codec<unknown>] =>
      typeof field === 'string'
        ? [String(index), codecOf(idl, field)]
        : [field.name, codecOf(idl, field.type)],
    ),
  );
}

export function definedCodec(idl: Idl, name: string): Codec<Fields> {
  const defined = idl.types.find((type) => type.name === name);
  if (!defined) throw new Error(`pump.fun's IDL has no type ${name}.`);
  return structCodec(idl, defined.type.fields);
}

function codecOf(idl: Idl, type: IdlType): Codec<unknown> {
  if (typeof type === 'string') {
    const primitive = PRIMITIVES[type];
    if (!primitive) throw new Error(`The local chain has no codec for ${type}.`);
    return primitive;
  }
  if ('defined' in type) return definedCodec(idl, type.defined.name) as Codec<unknown>;
  if ('vec' in type) return getArrayCodec(codecOf(idl, type.vec)) as Codec<unknown>;
  return getArrayCodec(codecOf(idl, type.array[0]), { size: type.array[1] }) as Codec<unknown>;
}

const ANCHOR_ERRORS: Record<string, number> = {
  InstructionFallbackNotFound: 101,
  InstructionDidNotDeserialize: 102,
  ConstraintMut: 2000,
  ConstraintHasOne: 2001,
  ConstraintSeeds: 2006,
  ConstraintAddress: 2012,
  ConstraintTokenMint: 2014,
  ConstraintTokenOwner: 2015,
  AccountNotEnoughKeys: 3005,
  InvalidProgramId: 3008,
  AccountNotSigner: 3010,
  AccountNotInitialized: 3012,
};

export function refuseAsAnchor(name: string, subject: string): never {
  throw new Refusal({ Custom: ANCHOR_ERRORS[name]! }, `${name}: ${subject}`);
}

export function refuse(idl: Idl, name: string): never {
  const error = idl.errors.find((known) => known.name === name);
  if (!error) throw new Error(`pump.fun's IDL has no error ${name}.`);
  throw new Refusal({ Custom: error.code }, name);
}
