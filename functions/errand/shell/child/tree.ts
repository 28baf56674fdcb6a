import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import type { Listed } from '../files.ts';
import { isCredentialPath, whyNotWritable, WORKSPACE } from '../paths.ts';
import type { Change, Mode } from '../protocol.ts';
import { refuse } from './refusal.ts';

const NULL_DEVICE = '/dev/null';
/** Where `<(...)` keeps its output. */
const DESCRIPTOR = /^\/dev\/fd\/\d+$/;

export interface Entry {
  at: number;
  /** Only a folder has names. */
  names?: Set<string>;
  bytes?: Buffer;
}

/** The files as one command sees them, by absolute path. Changes stay here until it has ended. */
export class Tree {
  /** The first refusal met, kept here because the interpreter swallows what is thrown at it. */
  refusal: string | undefined;
  readonly #entries = new Map<string, Entry>([['/', { at: 0, names: new Set() }]]);
  readonly #originals = new Map<string, Buffer | undefined>();
  readonly #changed = new Set<string>();
  readonly #mode: Mode;
  readonly #load: (path: string) => string;

  constructor(listing: Listed[], mode: Mode, load: (path: string) => string) {
    this.#mode = mode;
    this.#load = load;
    for (const { path, at } of listing) {
      this.#add(`/${path}`, { at });
      this.#originals.set(`/${path}`, undefined);
    }
    if (mode === 'write' && !this.#entries.has(`/${WORKSPACE}`))
      this.#add(`/${WORKSPACE}`, { at: Date.now(), names: new Set() });
    this.#entries.set(NULL_DEVICE, { at: 0, bytes: Buffer.alloc(0) });
  }

  refuse(reason: string): never {
    this.refusal ??= reason;
    refuse(reason);
  }

  paths(): string[] {
    return [...this.#entries.keys()].filter((path) => !path.startsWith('/dev/'));
  }

  emptyFolders(): string[] {
    return this.paths().filter(
      (path) => path.startsWith(`/${WORKSPACE}/`) && this.#entries.get(path)?.names?.size === 0,
    );
  }

  find(path: string): Entry | undefined {
    if (isCredentialPath(path))
      this.refuse(`${path} is a path for credentials. None is kept here.`);
    return this.#entries.get(path);
  }

  get(path: string): Entry {
    return this.find(path) ?? fail('ENOENT: no such file or directory', path);
  }

  names(path: string): string[] {
    const names = [...(this.get(path).names ?? fail('ENOTDIR: not a directory', path))];
    return names.sort();
  }

  read(path: string): Buffer {
    const entry = this.get(path);
    if (entry.names) fail('EISDIR: illegal operation on a directory', path);
    if (!entry.bytes) {
      try {
        entry.bytes = Buffer.from(this.#load(path.slice(1)));
      } catch (error) {
        this.refuse((error as Error).message);
      }
      this.#originals.set(path, entry.bytes);
    }
    return entry.bytes;
  }

  write(path: string, bytes: Buffer): void {
    if (path === NULL_DEVICE) return;
    if (DESCRIPTOR.test(path)) return void this.#entries.set(path, { at: 0, bytes });
    this.requireWritable(path);
    if (this.find(path)?.names) fail('EISDIR: illegal operation on a directory', path);
    this.#add(path, { at: Date.now(), bytes });
    this.#changed.add(path);
  }

  makeFolder(path: string): void {
    this.requireWritable(path);
    this.#add(path, { at: Date.now(), names: new Set() });
  }

  remove(path: string): void {
    if (DESCRIPTOR.test(path)) return void this.#entries.delete(path);
    this.requireWritable(path);
    for (const name of this.get(path).names ?? []) this.remove(posix.join(path, name));
    this.#entries.delete(path);
    this.#entries.get(posix.dirname(path))?.names?.delete(posix.basename(path));
    this.#changed.add(path);
  }

  requireWritable(path: string): void {
    const reason =
      this.#mode === 'read' ? 'the files are read-only.' : whyNotWritable(path.slice(1));
    if (reason) this.refuse(reason);
  }

  /** The net effect: a file that was made and removed, or put back as it was, is not among them. */
  changes(): Change[] {
    return [...this.#changed].flatMap((absolute): Change[] => {
      const path = absolute.slice(1);
      const bytes = this.#entries.get(absolute)?.bytes;
      const existed = this.#originals.has(absolute);
      if (!bytes) return existed ? [{ path }] : [];
      if (!isUtf8(bytes) || bytes.includes(0)) refuse(`${path} would not be plain UTF-8 text.`);
      if (existed && bytes.equals(this.#originals.get(absolute) ?? Buffer.from(this.#load(path))))
        return [];
      return [{ path, text: bytes.toString() }];
    });
  }

  #add(path: string, entry: Entry): void {
    const parentPath = posix.dirname(path);
    if (!this.#entries.has(parentPath)) this.#add(parentPath, { at: entry.at, names: new Set() });
    const parent = this.#entries.get(parentPath);
    if (!parent?.names) fail('ENOTDIR: not a directory', parentPath);
    parent.names.add(posix.basename(path));
    parent.at = Math.max(parent.at, entry.at);
    this.#entries.set(path, entry);
  }
}

/** The interpreter's commands tell errors apart by these words. */
export function fail(reason: string, path: string): never {
  throw new Error(`${reason}, '${path}'`);
}
