import type { FailedTransactionMetadata } from 'litesvm';

export type InstructionError = string | { Custom: number };

/** As an RPC node writes it in JSON. */
export type TransactionError =
  | string
  | { InstructionError: [number, InstructionError] }
  | { [kind: string]: number | { account_index: number } };

/** A program's refusal of the instruction that it is running. */
export class Refusal extends Error {
  readonly error: InstructionError;

  constructor(error: InstructionError, reason: string) {
    super(reason);
    this.error = error;
  }
}

/** litesvm gives most errors as bare numbers, and names them only in its debug text. */
export function transactionErrorOf(failure: FailedTransactionMetadata): TransactionError {
  const text = /err: (.*?), meta: /.exec(failure.toString())?.[1] ?? 'SanitizeFailure';
  const [kind = text, first, second, third] = text.match(/\w+/g) ?? [];
  if (first === undefined) return kind;
  if (first === 'account_index') return { [kind]: { account_index: Number(second) } };
  if (second === undefined) return { [kind]: Number(first) };
  const error = second === 'Custom' ? { Custom: Number(third) } : second;
  return { InstructionError: [Number(first), error] };
}

export function instructionErrorIn(err: TransactionError): [number, InstructionError] | undefined {
  return typeof err === 'object' && Array.isArray(err.InstructionError)
    ? err.InstructionError
    : undefined;
}
