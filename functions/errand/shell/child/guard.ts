import { parse, type ScriptNode, type SimpleCommandNode, type WordNode } from 'just-bash';
import { isCredentialPath } from '../paths.ts';
import type { Mode } from '../protocol.ts';
import { requireAllowed } from './allowed.ts';
import { refuse } from './refusal.ts';
import { textOf, UNKNOWN, walk, type SyntaxNode } from './syntax-tree.ts';

/** The interpreter cuts a longer range short without a word. */
const MOST_RANGE_LENGTH = 10_000;
const HARMLESS_TARGET = /^\/dev\/(null|stdout|stderr)$/;
const PLAIN_EXPANSION = /^(\w+(:-\d+)?|#\w+(\[@\])?)$/;
const KEY_WORD = /(\b|_)(KEYS?|TOKEN)(\b|_)|^AWS_|RPC_URL/;
/** In lower case, `key` and `token` alone are everyday names for a loop's variable. */
const SECRET_WORD =
  /secret|passw(or)?d|credential|mnemonic|(api|access|private|auth)_?(key|token)/i;
const ENVIRONMENT_LOOKUP = /(?:\bENVIRON\[\s*"|\$ENV\.|(?<![\w.])env\.)(\w+)/g;

type Redirection = SimpleCommandNode['redirections'][number];

/** Refuses a line before any of it runs. */
export function guard(script: ScriptNode, mode: Mode): void {
  walk(script, (node) => {
    for (const name of [node.parameter, node.variable, node.name, node.prefix, node.array])
      if (typeof name === 'string') guardVariable(name);
    guardNode(node, mode);
  });
}

function guardNode(node: SyntaxNode, mode: Mode): void {
  switch (node.type) {
    case 'SimpleCommand':
      return guardCommand(node as unknown as SimpleCommandNode, mode);
    case 'Redirection':
      return guardRedirection(node as unknown as Redirection, mode);
    case 'Word':
      // An item in braces has this type too, and only wraps a word.
      return 'parts' in node ? guardWord(node as unknown as WordNode) : undefined;
    case 'Range':
      if (
        Math.abs((Number(node.end) - Number(node.start)) / Number(node.step || 1)) >=
        MOST_RANGE_LENGTH
      )
        refuse(`a {1..n} range may have ${MOST_RANGE_LENGTH} items at most. Use seq.`);
      return;
    case 'FunctionDef':
      return refuse('functions are not available. Write the commands out, or use a for loop.');
    case 'Statement':
      if (node.background) refuse('nothing runs in the background. Leave out the &.');
      return;
    case 'ProcessSubstitution':
      if (node.direction === 'output') refuse('>(...) is not available. Use a pipe.');
      return;
    // These two hold source text, which the interpreter parses only when it gets there.
    case 'ArithCommandSubst':
      return guard(parse(String(node.command)), mode);
    case 'ArithBracedExpansion':
      if (!PLAIN_EXPANSION.test(String(node.content)))
        refuse(
          'inside $((...)), only a plain ${name} is exact. Put the value in a variable first.',
        );
      return guardVariable(String(node.content));
    default:
  }
}

function guardCommand({ name, args }: SimpleCommandNode, mode: Mode): void {
  if (!name) return;
  const command = textOf(name);
  if (command.includes(UNKNOWN)) refuse("write the command's name out, without $ or ~.");
  requireAllowed(command, args.map(textOf), mode);
}

function guardRedirection({ operator, target }: Redirection, mode: Mode): void {
  if (mode === 'write' || !operator.includes('>') || target.type !== 'Word') return;
  const text = textOf(target);
  if (HARMLESS_TARGET.test(text) || (operator === '>&' && /^(\d|-)$/.test(text))) return;
  refuse(
    `${operator} writes a file, and the files are read-only. Leave it out to see the output. ` +
      'To compare with > in awk or jq, put the program in single quotes.',
  );
}

function guardWord(word: WordNode): void {
  const text = textOf(word);
  // A bare `.env` may be a pattern or a jq filter. The tree refuses it if it is opened.
  if (text.includes('/') && isCredentialPath(text))
    refuse('that is a path for credentials. None is kept here.');
  // The interpreter drops that slash from what it finds.
  if (text.endsWith('/') && word.parts.some(({ type }) => type === 'Glob'))
    refuse('a pattern cannot end in a slash here. For folders, use ls -p or find -type d.');
  for (const [, name = ''] of text.matchAll(ENVIRONMENT_LOOKUP)) guardVariable(name);
}

function guardVariable(name: string): void {
  if (KEY_WORD.test(name) || SECRET_WORD.test(name))
    refuse(
      `${name.slice(0, 100)} looks like the name of a secret, and none is kept here. ` +
        'If it is a variable of your own, give it another name.',
    );
}
