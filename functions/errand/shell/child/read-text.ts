import { isUtf8 } from 'node:buffer';
import { defineCommand, parse, type ScriptNode, type SimpleCommandNode } from 'just-bash';
import { refuse } from './refusal.ts';
import { textOf, walk } from './syntax-tree.ts';

const NAME = '__decode_variables';

/** The interpreter's `read` stores one character for each byte. This decodes after each `read`. */
export function makeReadDecode(script: ScriptNode): void {
  walk(script, (node) => {
    const command = node as unknown as SimpleCommandNode;
    if (node.type !== 'SimpleCommand' || !command.name || textOf(command.name) !== 'read') return;
    const words = command.args.map(textOf);
    if (words.some((word) => /^-\w*[anN]/.test(word)))
      refuse('read -a and -n are not available. Name a variable for each field, or use awk.');
    const names = words.filter((word) => /^[A-Za-z_]\w*$/.test(word));
    const [first, second] = parse(`:\n${NAME} $? ${names.join(' ') || 'REPLY'}`).statements;
    first?.pipelines[0]?.commands.splice(0, 1, { ...command });
    Object.assign(node, { type: 'Group', body: [first, second], redirections: [] });
  });
}

/** Takes the status of `read`, which it hands on, and the names that `read` has set. */
export const decodeVariables = defineCommand(NAME, async ([status, ...names], { env }) => {
  for (const name of names) {
    const value = env.get(name) ?? '';
    const bytes = Buffer.from(value, 'latin1');
    if (bytes.toString('latin1') === value && isUtf8(bytes)) env.set(name, bytes.toString());
  }
  return { stdout: '', stderr: '', exitCode: Number(status) };
});
