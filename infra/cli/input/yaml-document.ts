import {
  CST,
  isAlias,
  isScalar,
  Lexer,
  parseDocument,
  Parser,
  visit,
  type Document,
  type Node,
  type YAMLError,
} from 'yaml';

/** A file that sets every key has 4 levels and under 300 marks and values. */
const MOST_LEVELS = 10;
const MOST_TOKENS = 1_000;
const SLASHES = 'A comment starts with #, not //';
const LAYOUT = new Set(['space', 'newline', 'comment']);

export interface Fault {
  /** Into the text. */
  offset: number | undefined;
  text: string;
}

/** YAML or JSON, with every value as the text that was typed. */
export function parseText(text: string): { document?: Document; faults: Fault[] } {
  const oversize = sizeFault(text);
  if (oversize) return { faults: [oversize] };
  const document = parseDocument(text, { schema: 'failsafe', prettyErrors: false });
  // Later errors mostly follow from the first.
  const [error] = document.errors.toSorted((a, b) => a.pos[0] - b.pos[0]);
  if (error) return { faults: [{ offset: error.pos[0], text: syntaxWords(error, text) }] };
  return { document, faults: lostWords(document, text) };
}

/** Building a document recurses and compares every pair of keys, so its size is checked first. */
function sizeFault(text: string): Fault | undefined {
  const parser = new Parser();
  let tokens = 0;
  for (const token of new Lexer().lex(text)) {
    const { offset } = parser;
    Array.from(parser.next(token));
    if (parser.stack.filter(CST.isCollection).length > MOST_LEVELS)
      return { offset, text: `is nested more than ${MOST_LEVELS} levels deep` };
    if (!LAYOUT.has(CST.tokenType(token) ?? '') && ++tokens > MOST_TOKENS)
      return { offset, text: `has more than ${MOST_TOKENS} keys, values and marks` };
  }
  return undefined;
}

function syntaxWords({ code, message, pos: [offset] }: YAMLError, text: string): string {
  const line = text.slice(text.lastIndexOf('\n', offset - 1) + 1).split('\n', 1)[0] ?? '';
  if (line.startsWith('```')) return 'remove the ``` lines, which are Markdown';
  if (code === 'MULTIPLE_DOCS') return 'a second document starts here. Put one in each file';
  if (/^ *[\w-]+:\S/.test(line)) return 'put a space after the colon';
  if (code === 'BLOCK_AS_IMPLICIT_KEY')
    return 'a value with a colon needs quotes, or the next line is indented too far';
  if (code === 'BAD_SCALAR_START') return `${message}. Put the value in quotes`;
  if (/^ *\/\//m.test(text)) return `${message}. ${SLASHES}`;
  return message;
}

/**
 * Where YAML would take part of a value for its own marks: `the #1 steward`, `&Co Owl`, `!Bang Owl`.
 * An alias may only repeat one value, so no file grows as it is read.
 */
function lostWords(document: Document, text: string): Fault[] {
  const faults: Fault[] = [];
  const unusedAnchors = new Set<Node>();
  const refuse = (node: Node, fault: string): void =>
    void faults.push({ offset: node.range?.[0], text: fault });
  visit(document, {
    Node(key, node) {
      if (isAlias(node)) {
        const source = node.resolve(document);
        if (isScalar(source)) unusedAnchors.delete(source);
        else if (source) refuse(node, 'an alias may repeat one value, not a list or a section');
        else refuse(node, 'a value that starts with * needs quotes');
      }
      if (!isScalar(node)) return;
      if (node.anchor) unusedAnchors.add(node);
      if (node.tag && !/^tag:yaml\.org,2002:(str|int|float)$/.test(node.tag))
        refuse(node, 'a value that starts with ! needs quotes');
      if (node.type === 'PLAIN' && key === 'key' && String(node.value).startsWith('//'))
        refuse(node, SLASHES);
      if (node.type === 'PLAIN' && node.source && isCutByHash(text, node.range ?? [0, 0]))
        refuse(
          node,
          'all after the # would be lost as a comment. Put the value in quotes, or a space after the #',
        );
    },
  });
  for (const node of unusedAnchors) refuse(node, 'a value that starts with & needs quotes');
  return faults;
}

/** A meant comment has a space after its #. One on a later line counts if it is indented like more of the value. */
function isCutByHash(text: string, [start, end]: readonly number[]): boolean {
  const [, gap] = /^(\s*)#[^\s#]/.exec(text.slice(end)) ?? [];
  if (gap === undefined || !gap.includes('\n')) return gap !== undefined;
  const line = text.slice(text.lastIndexOf('\n', start) + 1, start);
  // A value that begins on its own line goes on at its own indent, and any other at a deeper one.
  const leastIndent = line.trim() ? line.search(/\S/) + 1 : line.length;
  return gap.length - gap.lastIndexOf('\n') - 1 >= leastIndent;
}
