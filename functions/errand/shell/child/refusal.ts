/** Voids the whole command line. An ordinary error could be hidden by `2>/dev/null` or a pipe. */
export class Refusal extends Error {}

export function refuse(reason: string): never {
  throw new Refusal(reason);
}
