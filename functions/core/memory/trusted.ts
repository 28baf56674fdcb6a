import * as z from 'zod';

/**
 * Text that the platform, the keeper or COMMIT itself wrote. It comes from the `trusted` template,
 * or through this schema from a table that nothing exposed to outside text can write.
 */
export const trustedSchema = z.string().brand<'Trusted'>();
export type Trusted = z.infer<typeof trustedSchema>;

type Piece = Trusted | number | bigint;

/** Wording from our source, with only numbers and trusted text filled in. */
export function trusted(wording: TemplateStringsArray, ...pieces: Piece[]): Trusted {
  return String.raw({ raw: wording }, ...pieces) as Trusted;
}

export function joinTrusted(
  parts: readonly Trusted[],
  separator: '\n' | '\n\n' | ', ' | '; ',
): Trusted {
  return parts.join(separator) as Trusted;
}

/** A string whose every possible value is spelled out in our source. Plain `string` is refused. */
export function literal<Text extends string>(text: string extends Text ? never : Text): Trusted {
  return text as string as Trusted;
}

/** Quoted as JSON, so that stored text cannot pose as another line or section of a prompt. */
export function quoted<Text extends string>(text: Text): Text extends Trusted ? Trusted : string {
  return JSON.stringify(text) as Text extends Trusted ? Trusted : string;
}
