/** DynamoDB's own limit, and far below what overflows a stack. */
const MOST_DEPTH = 32;
const MOST_VALUES = 20_000;

/**
 * Refuses JSON from outside whose shape alone would take far more time, memory or stack than its
 * length suggests. One pass, before anything is built. Its syntax is left to the parser.
 */
export function assertModestJson(text: string, mostValues = MOST_VALUES): void {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++;
    } else if (character === '[' || character === '{') {
      values++;
      if (++depth > MOST_DEPTH) throw new Error(`The JSON is nested over ${MOST_DEPTH} deep.`);
    } else if (character === ']' || character === '}') depth--;
    else if (character === ',') values++;
    if (values > mostValues) throw new Error(`The JSON has over ${mostValues} values.`);
  }
}
