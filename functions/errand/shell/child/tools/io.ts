import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import {
  bytesOutput,
  latin1FromBytes,
  textOutput,
  unsafeBytesFromLatin1,
  type ExecResult,
  type ResolvedCommandContext,
} from 'just-bash';
import { MOST_TEXT_LENGTH } from '../../limits.ts';
import { refuse } from '../refusal.ts';
import type { Tree } from '../tree.ts';

export type Tool = (args: string[], io: Io) => void | Promise<void>;

/** One command's input and output. */
export class Io {
  readonly tree: Tree;
  status = 0;
  /** With `latin1`, each character that is read or printed is one byte. */
  encoding: 'utf8' | 'latin1' = 'utf8';
  readonly #name: string;
  readonly #cwd: string;
  #stdin: string;
  #stdout = '';
  #stderr = '';

  constructor(name: string, tree: Tree, { cwd, stdin }: ResolvedCommandContext) {
    this.tree = tree;
    this.#name = name;
    this.#cwd = cwd;
    this.#stdin = latin1FromBytes(stdin);
  }

  resolve(operand: string): string {
    return posix.resolve(this.#cwd, operand);
  }

  /** A file's text, or standard input for `-`. If it cannot be read, says so and sets the status. */
  read(operand: string, failureStatus = 1): string | undefined {
    if (operand === '-' || operand === '/dev/stdin') {
      const bytes = Buffer.from(this.#stdin, 'latin1');
      this.#stdin = '';
      return bytes.toString(this.encoding);
    }
    const path = this.resolve(operand);
    const entry = operand === '' ? undefined : this.tree.find(path);
    if (entry && !entry.names) return this.tree.read(path).toString(this.encoding);
    this.fail(
      `${operand}: ${entry ? 'Is a directory' : 'No such file or directory'}`,
      failureStatus,
    );
    return undefined;
  }

  /** Each operand that can be read, or standard input if there are none. */
  *inputs(operands: string[], failureStatus = 1): Generator<{ name: string; text: string }> {
    for (const name of operands.length > 0 ? operands : ['-']) {
      const text = this.read(name, failureStatus);
      if (text !== undefined) yield { name, text };
    }
  }

  /** An argument in the encoding that the input has. */
  encoded(argument: string): string {
    return Buffer.from(argument).toString(this.encoding);
  }

  print(text: string): void {
    this.#stdout += text;
    if (this.#stdout.length > MOST_TEXT_LENGTH)
      refuse(`its output is over the limit of ${MOST_TEXT_LENGTH} characters.`);
  }

  printLines(lines: string[]): void {
    if (lines.length > 0) this.print(`${lines.join('\n')}\n`);
  }

  printError(text: string): void {
    this.#stderr += text;
  }

  fail(message: string, status = 1): void {
    this.printError(`${this.#name}: ${message}\n`);
    this.status = status;
  }

  result(): ExecResult {
    const bytes = Buffer.from(this.#stdout, this.encoding);
    // Bytes go down a pipe far faster, but `2>&1` cannot join them to an error's text.
    const stdout =
      this.#stderr && isUtf8(bytes)
        ? textOutput(bytes.toString())
        : bytesOutput(unsafeBytesFromLatin1(bytes.toString('latin1')));
    return { ...stdout, stderr: this.#stderr, exitCode: this.status };
  }
}
