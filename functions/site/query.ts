import { HTTPException } from 'hono/http-exception';
import * as z from 'zod';

const MOST_QUERY_CHARACTERS = 1_000;

/** A cursor is the sort key that a page ended at. It can only name a place in a public list. */
export const cursorOf = (key: string): string => Buffer.from(key).toString('base64url');
const keyIn = (cursor: string): string => Buffer.from(cursor, 'base64url').toString();

export const querySchema = z.object({
  q: z.string().trim().max(100).optional().describe('Part of a name or a symbol, or a whole mint'),
  cursor: z
    .string()
    .max(300)
    .refine(
      (cursor) => cursor !== '' && cursorOf(keyIn(cursor)) === cursor,
      'not the `next` of any page',
    )
    .transform(keyIn)
    .optional()
    .describe('The `next` of the page before'),
  limit: z.coerce.number().int().min(1).max(100).optional().describe('Items on the page, at most'),
});
export type Query = z.infer<typeof querySchema>;

/** CloudFront passes on no others. */
export const QUERY_NAMES = Object.keys(querySchema.shape);

export function readQuery(url: string): Query {
  const { search, searchParams } = new URL(url);
  if (search.length > MOST_QUERY_CHARACTERS)
    throw new HTTPException(414, {
      message: `A query has at most ${MOST_QUERY_CHARACTERS} characters.`,
    });
  const parsed = querySchema.safeParse(Object.fromEntries(searchParams));
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.map(({ path, message }) => `${path.join()}: ${message}`);
  throw new HTTPException(400, { message: `The query is wrong. ${issues.join('; ')}.` });
}
