import { isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import * as z from 'zod';
import { foldKey, nearest } from './nearest.ts';
import { readTextFile } from './text-file.ts';

const MOST_FILE_BYTES = 64_000;
const MOST_FAULTS_SHOWN = 10;

type Fault = { offset: number | undefined; text: string };

/**
 * Reads YAML or JSON, with every value as the text that was typed: `NO` and `1e3` stay names, and
 * no amount passes through a float. Each fault is given with its line.
 */
export async function readSettingsFile<Schema extends z.ZodObject>(
  path: string,
  schema: Schema,
): Promise<z.infer<Schema>> {
  const lineCounter = new LineCounter();
  const text = (await readTextFile(path, MOST_FILE_BYTES)).replace(/\r\n?/g, '\n');
  const document = parseDocument(text, { schema: 'failsafe', lineCounter, prettyErrors: false });
  const refuse = (faults: Fault[]): Error => {
    const lines = faults
      .slice(0, MOST_FAULTS_SHOWN)
      .map(
        ({ offset, text: fault }) =>
          `${path}${offset === undefined ? '' : `, line ${lineCounter.linePos(offset).line}`}: ${fault}`,
      );
    return new Error(lines.join('\n'));
  };
  if (document.errors.length > 0)
    throw refuse(document.errors.map(({ pos, message }) => ({ offset: pos[0], text: message })));
  if (!isMap(document.contents))
    throw refuse([{ offset: undefined, text: 'expected settings, each as `key: value`' }]);

  const keyFaults = [...cutValues(document, text), ...matchKeys(document.contents, schema)];
  if (keyFaults.length > 0) throw refuse(keyFaults);
  const parsed = schema.safeParse(document.toJS(), { error: plainTypeFault });
  if (!parsed.success) throw refuse(parsed.error.issues.map((issue) => faultOf(document, issue)));
  return parsed.data;
}

function shapeOf(schema: unknown): Record<string, unknown> {
  const inner = schema instanceof z.ZodPrefault ? schema.unwrap() : schema;
  return inner instanceof z.ZodObject ? inner.shape : {};
}

/** Respells keys that differ only in case or separators, drops empty ones, and reports the unknown. */
function matchKeys(node: unknown, schema: unknown): Fault[] {
  const shape = shapeOf(schema);
  const known = Object.keys(shape);
  if (!isMap(node) || known.length === 0) return [];
  const seen = new Set<string>();
  const faults = node.items.flatMap(({ key, value }): Fault[] => {
    const typed = String(isScalar(key) ? key.value : key).slice(0, 60);
    const offset = isNode(key) ? key.range?.[0] : undefined;
    const name = known.find((candidate) => foldKey(candidate) === foldKey(typed));
    if (!name || !isScalar(key)) {
      const home = known.find((part) =>
        Object.keys(shapeOf(shape[part])).some((inner) => foldKey(inner) === foldKey(typed)),
      );
      const advice = home
        ? `It belongs under "${home}".`
        : `Did you mean "${nearest(typed, known, 1)[0]}"?`;
      return [{ offset, text: `unknown key "${typed}". ${advice}` }];
    }
    if (seen.has(name)) return [{ offset, text: `"${name}" is given twice` }];
    seen.add(name);
    key.value = name;
    return matchKeys(value, shape[name]);
  });
  node.items = node.items.filter(
    ({ value }) => value !== null && !(isScalar(value) && value.value === ''),
  );
  return faults;
}

function plainTypeFault(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.input === undefined) return 'is missing';
  return issue.expected === 'string'
    ? 'must be one value; put it in quotes if it has a colon or brackets'
    : 'must be a set of `key: value` lines';
}

function faultOf(document: Document, { path, message }: z.core.$ZodIssue): Fault {
  const node = document.getIn(path, true);
  return {
    offset: isNode(node) ? node.range?.[0] : undefined,
    text: `${path.join('.')}: ${message}`,
  };
}

/** In `persona: the #1 steward`, YAML takes all from the # for a comment. A meant comment has a space after its #. */
function cutValues(document: Document, text: string): Fault[] {
  const faults: Fault[] = [];
  visit(document, {
    Scalar(_, { type, range }) {
      if (type !== 'PLAIN' || !range || !/^[ \t]*#[^\s#]/.test(text.slice(range[1]))) return;
      faults.push({
        offset: range[0],
        text: 'all after the # would be lost as a comment. Put the value in quotes, or a space after the #',
      });
    },
  });
  return faults;
}
