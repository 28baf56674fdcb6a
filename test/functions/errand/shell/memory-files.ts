const LISTED_AT = Date.UTC(2020, 0, 5);

/** `Files` in memory, with a record of what was asked of it. */
export function memoryFiles(initial, history = []) {
  const texts = new Map(Object.entries(initial));
  const reads = [];
  const changes = [];
  return {
    texts,
    reads,
    changes,
    list: async () => Array.from(texts.keys(), (path) => ({ path, at: LISTED_AT })),
    async read(path) {
      reads.push(path);
      return texts.get(path);
    },
    versions: async () => history.map(({ text: _text, ...version }) => version),
    readVersion: async (id) => history.find((version) => version.id === id).text,
    async write(path, text) {
      changes.push(['write', path, text]);
      texts.set(path, text);
    },
    async remove(path) {
      changes.push(['remove', path]);
      texts.delete(path);
    },
  };
}
