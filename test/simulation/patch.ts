import { registerHooks } from 'node:module';
import { PLANTED } from './planted.ts';

const ROOT = new URL('../../', import.meta.url).href;

/** All of the product that does not run: its sockets, child processes, disk and terminal. */
const REPLACED = {
  'functions/core/http/exchange.ts': ['exchange'],
  'functions/core/web/fetch-page.ts': ['openFetcher'],
  'functions/errand/shell/shell.ts': ['openShell'],
  'infra/cli/platform.ts': ['connect'],
  'infra/cli/output.ts': ['print', 'remark'],
  'infra/local/chain/journal.ts': ['openJournal'],
};

/** Pure and slow, so each answer is worked out once. */
const REMEMBERED = {
  'functions/core/chain/pump/addresses.ts': ['derive'],
  'functions/core/chain/token.ts': ['tokenAccountOf'],
  'functions/settle/keys.ts': ['derive'],
  'infra/local/chain/derive.ts': ['programAddress', 'associatedAddress'],
};

globalThis.standIns = {
  print: () => undefined,
  remark: () => undefined,
  openJournal: () => ({ past: [], append: () => undefined }),
};

globalThis.remembering = (pure) => {
  const answers = new Map();
  const keep = (key, answer) => answers.set(key, answer) && answer;
  return (...values) => {
    const key = values
      .map((value) => (value.buffer ? Buffer.from(value).toString('hex') : value))
      .join();
    if (answers.has(key)) return answers.get(key);
    const answer = pure(...values);
    // A promise is kept only once it has settled: that of a function that crashed never does.
    return answer.then ? answer.then((value) => keep(key, value)) : keep(key, answer);
  };
};

/** Most reads are of an item that has been read before, as the same object. */
globalThis.decodingOnce = (decode) => {
  const decoded = new WeakMap();
  return (place, attributes) => {
    if (decoded.get(attributes)?.shelf !== place.shelf)
      decoded.set(attributes, { shelf: place.shelf, value: decode(place, attributes) });
    return decoded.get(attributes).value;
  };
};

/** A planted bug's text is found whatever its line breaks and trailing commas. */
export function withBug(source, { find, put }) {
  const pattern = find
    .match(/\w+|\S/g)
    .map((token) => token.replace(/\W/, '\\$&'))
    .join('[\\s,]*');
  const found = source.match(new RegExp(pattern, 'g')) ?? [];
  if (found.length !== 1) throw new Error(`Found ${found.length} times, not once: ${find}`);
  return source.replace(found[0], () => put);
}

/** Changes the product's source as this process loads it. The files stay as they are. */
export function patchProduct(bugName) {
  registerHooks({
    load(url, context, nextLoad) {
      const loaded = nextLoad(url, context);
      const path = url.slice(ROOT.length);
      if (!url.startsWith(ROOT) || !/^(functions|infra)\/.*\.ts$/.test(path)) return loaded;
      const bugs = (PLANTED[bugName]?.patches ?? []).filter(({ file }) => file === path);
      const source = bugs.reduce(withBug, Buffer.from(loaded.source).toString());
      const added = [
        ...(REPLACED[path] ?? []).map((name) => `${name} = (...all) => standIns.${name}(...all);`),
        ...(REMEMBERED[path] ?? []).map((name) => `${name} = remembering(${name});`),
        path === 'functions/core/store/items.ts' ? 'decode = decodingOnce(decode);' : '',
        // Loaded now, since reading a file later would take real time.
        ...Array.from(source.matchAll(/\bimport\(\s*('[^']+')/g), ([, name]) => `import ${name};`),
      ];
      return { ...loaded, source: [source, ...added].join('\n') };
    },
  });
}
