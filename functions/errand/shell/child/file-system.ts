import { posix } from 'node:path';
import { unsafeBytesFromLatin1, type FileContent, type FsStat, type IFileSystem } from 'just-bash';
import { fail, type Tree } from './tree.ts';

const FOLDER_BYTES = 4_096;

type Encoding = Parameters<IFileSystem['readFile']>[1];

const absolute = (path: string): string => posix.resolve('/', path);
const encodingOf = (options: Encoding): BufferEncoding =>
  (typeof options === 'string' ? options : options?.encoding) ?? 'utf8';
const bytesOf = (content: FileContent, options: Encoding): Buffer =>
  typeof content === 'string' ? Buffer.from(content, encodingOf(options)) : Buffer.from(content);

/** The tree, in the shape that the interpreter asks for. */
export function fileSystemOver(tree: Tree): IFileSystem {
  const read = (path: string): Buffer => tree.read(absolute(path));
  const noLinks = async (): Promise<never> => tree.refuse('there are no links here. Use cp.');

  async function stat(path: string): Promise<FsStat> {
    const { names, at } = tree.get(absolute(path));
    return {
      isFile: !names,
      isDirectory: Boolean(names),
      isSymbolicLink: false,
      mode: names ? 0o755 : 0o644,
      mtime: new Date(at),
      identity: absolute(path),
      get size() {
        return names ? FOLDER_BYTES : read(path).length;
      },
    };
  }

  function copy(from: string, to: string): void {
    if (`${to}/`.startsWith(`${from}/`)) fail('EINVAL: cannot copy into itself', to);
    if (!tree.get(from).names) return tree.write(to, tree.read(from));
    if (!tree.find(to)?.names) makeFolder(to);
    for (const name of tree.names(from)) copy(posix.join(from, name), posix.join(to, name));
  }

  function makeFolder(path: string): void {
    if (tree.find(path)) fail('EEXIST: file already exists', path);
    tree.makeFolder(path);
  }

  return {
    resolvePath: (base, path) => posix.resolve('/', base, path),
    getAllPaths: () => tree.paths(),
    exists: async (path) => tree.find(absolute(path)) !== undefined,
    stat,
    lstat: stat,
    realpath: async (path) => stat(path).then(() => absolute(path)),
    readdir: async (path) => tree.names(absolute(path)),
    // Without this, find asks for the size of every file, and so loads them all.
    readdirWithFileTypes: async (path) =>
      tree.names(absolute(path)).map((name) => {
        const isDirectory = Boolean(tree.get(posix.join(absolute(path), name)).names);
        return { name, isFile: !isDirectory, isDirectory, isSymbolicLink: false };
      }),
    readFile: async (path, options) => read(path).toString(encodingOf(options)),
    readFileBytes: async (path) => unsafeBytesFromLatin1(read(path).toString('latin1')),
    readFileBuffer: async (path) => read(path),
    readlink: async (path) => fail('EINVAL: invalid argument', path),
    writeFile: async (path, content, options) =>
      tree.write(absolute(path), bytesOf(content, options)),
    async appendFile(path, content, options) {
      const before = tree.find(absolute(path)) ? [read(path)] : [];
      tree.write(absolute(path), Buffer.concat([...before, bytesOf(content, options)]));
    },
    async mkdir(path, options) {
      if (!options?.recursive || !tree.find(absolute(path))?.names) makeFolder(absolute(path));
    },
    async rm(path, options) {
      if (options?.force && !tree.find(absolute(path))) return;
      if (tree.get(absolute(path)).names?.size && !options?.recursive)
        fail('ENOTEMPTY: directory not empty', path);
      tree.remove(absolute(path));
    },
    cp: async (from, to) => copy(absolute(from), absolute(to)),
    async mv(from, to) {
      tree.requireWritable(absolute(from));
      copy(absolute(from), absolute(to));
      tree.remove(absolute(from));
    },
    utimes: async (path) => tree.requireWritable(absolute(path)),
    chmod: async (path) => tree.requireWritable(absolute(path)),
    symlink: noLinks,
    link: noLinks,
  };
}
