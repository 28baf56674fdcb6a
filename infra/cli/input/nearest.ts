import { distance } from 'fastest-levenshtein';

/** The names most like `typed`: first those that contain it, then by edit distance. */
export function nearest(typed: string, names: readonly string[], count: number): string[] {
  const wanted = typed.toLowerCase();
  return names
    .map((name) => {
      const lower = name.toLowerCase();
      const afterAuthor = lower.slice(lower.indexOf('/') + 1);
      const edits = Math.min(distance(wanted, lower), distance(wanted, afterAuthor));
      return { name, score: edits - (lower.includes(wanted) ? 1_000 : 0) };
    })
    .toSorted((a, b) => a.score - b.score)
    .slice(0, count)
    .map(({ name }) => name);
}

/** Keys are the same whatever their case and separators. */
export const foldKey = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '');
