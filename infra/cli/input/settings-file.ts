import { isMap, isNode, isScalar, type Document } from 'yaml';
import * as z from 'zod';
import { oneLine } from '../terminal.ts';
import { foldKey, nearest } from './nearest.ts';
import { readTextFile } from './text-file.ts';
import { parseText, type Fault } from './yaml-document.ts';

const MOST_FILE_BYTES = 64_000;
const MOST_FAULTS_SHOWN = 10;
const MOST_KEY_SHOWN = 60;

/**
 * Reads YAML or JSON, with every value as the text that was typed: `NO` and `1e3` stay names, and
 * no amount passes through a float. Each fault is given with its line. An empty key counts as left
 * out, unless its schema's `meta({ ifEmpty })` says why that is refused.
 */
export async function readSettingsFile<Schema extends z.ZodObject>(
  path: string,
  schema: Schema,
): Promise<z.infer<Schema>> {
  const text = (await readTextFile(path, MOST_FILE_BYTES))
    .replace(/\r\n?/g, '\n')
    // Text copied from a page has no-break spaces in its indents and after its keys.
    .replace(/^[ \u00a0]*(?:[\w-]+:\u00a0)?/gm, (start) => start.replaceAll('\u00a0', ' '));
  const refuse = (faults: Fault[]): Error => {
    const lines = faults.slice(0, MOST_FAULTS_SHOWN).map(({ offset, text: fault }) => {
      const line = offset === undefined ? '' : `, line ${text.slice(0, offset).split('\n').length}`;
      return `${path}${line}: ${oneLine(fault.slice(0, 300))}`;
    });
    return new Error(lines.join('\n'));
  };

  const { document, faults } = parseText(text);
  if (!document || faults.length > 0) throw refuse(faults);
  if (!isMap(document.contents))
    throw refuse([{ offset: undefined, text: 'expected settings, each as `key: value`' }]);
  const keyFaults = matchKeys(document.contents, schema, schema);
  if (keyFaults.length > 0) throw refuse(keyFaults);
  const parsed = schema.safeParse(document.toJS({ maxAliasCount: -1 }), { error: plainTypeFault });
  if (!parsed.success) throw refuse(parsed.error.issues.map((issue) => faultOf(document, issue)));
  return parsed.data;
}

function shapeOf(schema: unknown): Record<string, z.ZodType> {
  const inner = schema instanceof z.ZodPrefault ? schema.unwrap() : schema;
  return inner instanceof z.ZodObject ? inner.shape : {};
}

const isEmpty = (value: unknown, isNullEmpty: boolean): boolean =>
  value === null ||
  (isScalar(value) &&
    !value.anchor &&
    (value.value === '' || (isNullEmpty && value.type === 'PLAIN' && value.value === 'null')));

/** Respells keys that differ only in case or separators, drops empty ones, and reports the unknown. */
function matchKeys(node: unknown, schema: unknown, root: z.ZodObject): Fault[] {
  const shape = shapeOf(schema);
  const known = Object.keys(shape);
  if (!isMap(node) || known.length === 0) return [];
  // In YAML's lines null is a word, and may be a name. As a limit it could mean "none", or a NaN.
  const isNullEmpty = !!node.flow && schema === root;
  const seen = new Set<string>();
  const faults = node.items.flatMap(({ key, value }): Fault[] => {
    const typed = String(isScalar(key) ? key.value : key).slice(0, MOST_KEY_SHOWN);
    const offset = isNode(key) ? key.range?.[0] : undefined;
    const name = known.find((candidate) => foldKey(candidate) === foldKey(typed));
    if (!name || !isScalar(key))
      return [{ offset, text: `unknown key "${typed}". ${adviceFor(typed, known, root)}` }];
    if (seen.has(name)) return [{ offset, text: `"${name}" is given twice` }];
    seen.add(name);
    key.value = name;
    const ifEmpty = shape[name]?.meta()?.ifEmpty;
    if (typeof ifEmpty === 'string' && isEmpty(value, isNullEmpty))
      return [{ offset, text: `${name}: ${ifEmpty}` }];
    return matchKeys(value, shape[name], root);
  });
  node.items = node.items.filter(({ value }) => !isEmpty(value, isNullEmpty));
  return faults;
}

/** The nearest key in the whole file, and its place if that is not among `siblings`. */
function adviceFor(typed: string, siblings: string[], root: z.ZodObject): string {
  const places = new Map(Object.keys(root.shape).map((key) => [key, 'at the top, with no indent']));
  for (const [section, schema] of Object.entries(root.shape))
    for (const key of Object.keys(shapeOf(schema))) places.set(key, `under "${section}"`);
  const [near = ''] = nearest(foldKey(typed), [...siblings, ...places.keys()], 1);
  if (siblings.includes(near)) return `Did you mean "${near}"?`;
  const belongs = `It belongs ${places.get(near)}.`;
  return foldKey(near) === foldKey(typed) ? belongs : `Did you mean "${near}"? ${belongs}`;
}

function plainTypeFault(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.input === undefined) return 'is missing';
  if (issue.expected === 'array') return 'must be a list, as in [a, b]';
  return issue.expected === 'string'
    ? 'must be one value; put it in quotes if it has a colon or brackets'
    : 'must be a set of `key: value` lines';
}

function faultOf(document: Document, { path, message }: z.core.$ZodIssue): Fault {
  // In `actions: pay, brun`, the item has no node of its own.
  const node = document.getIn(path, true) ?? document.getIn(path.slice(0, 2), true);
  return {
    offset: isNode(node) ? node.range?.[0] : undefined,
    text: `${path.join('.').slice(0, MOST_KEY_SHOWN)}: ${message}`,
  };
}
