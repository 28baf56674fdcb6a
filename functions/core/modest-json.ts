/** DynamoDB's own limit, and far below what overflows a stack. */
const MOST_DEPTH = 32;
const MOST_VALUES = 20_000;
/** A 128-bit integer has 39 digits. `1e999999999`, read as a bigint, takes minutes. */
const MODEST_NUMBER = /\d{1,40}(\.\d{1,40})?([eE][+-]?\d{1,2})?(?![\d.eE])/y;

/**
 * Refuses JSON from outside whose shape alone would take far more time, memory or stack than its
 * length suggests. One pass, before anything is built. Its syntax is left to the parser.
 */
export function assertModestJson(text: string, mostValues = MOST_VALUES): void {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at]!;
    if (character === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++;
    } else if (character === '[' || character === '{') {
      values++;
      if (++depth > MOST_DEPTH) throw new Error(`The JSON is nested over ${MOST_DEPTH} deep.`);
    } else if (character === ']' || character === '}') depth--;
    else if (character === ',') values++;
    else if (character >= '0' && character <= '9') {
      MODEST_NUMBER.lastIndex = at;
      if (!MODEST_NUMBER.test(text)) throw new Error('The JSON has a number of absurd size.');
      at = MODEST_NUMBER.lastIndex - 1;
    }
    if (values > mostValues) throw new Error(`The JSON has over ${mostValues} values.`);
  }
}
