import { expect, test } from 'vitest';
import { REPORT_MEMORY, UNTRUSTED_MEMORY } from '../../functions/core/memory/memory.ts';
import { addNote } from '../../functions/core/memory/notes.ts';
import { indexMemory, searchMemory } from '../../functions/core/memory/word-index.ts';
import { startLineage } from '../../functions/core/provenance/lineage.ts';
import { revokedIn } from '../../functions/core/provenance/revocations.ts';
import { hashOf, readSource } from '../../functions/core/provenance/sources.ts';
import { idKey } from '../../functions/core/store/id-key.ts';
import { DAY_MS, HOUR_MS } from '../../functions/core/time.ts';
import { everythingDerived } from '../../infra/cli/provenance/derived.ts';
import { quickLife } from '../support/quick-life.ts';
import { seeded } from '../support/random.ts';

const revoking = (typed, at = 0) => revokedIn([{ revoked: { [hashOf(readSource(typed))]: at } }]);
const memoriesOf = async (store) =>
  (
    await Promise.all(
      [UNTRUSTED_MEMORY, REPORT_MEMORY].map((shelf) => Array.fromAsync(store.each(shelf))),
    )
  ).flat();

test.for([
  ['example.com', 'https://www.example.com/a', true],
  ['Example.COM', 'http://blog.example.com:8080/', true],
  ['example.com', 'https://notexample.com/', false],
  ['blog.example.com', 'https://example.com/', false],
  ['http://www.example.com/a/#top', 'https://example.com/%61?utm=1', true],
  ['example.com/a', 'https://example.com//a', true],
  ['https://example.com/', 'https://example.com/a', true],
  ['page:https://example.com/', 'https://example.com/a', false],
  ['*.example.com', 'https://blog.example.com/a', true],
  ['https://example.com/a', 'https://example.com/a/b', false],
  ['https://example.com/a?id=1', 'https://example.com/a?id=2', false],
  ['bücher.example', 'https://xn--bcher-kva.example/', true],
])('revoking %s takes %s: %s', ([typed, page, isTaken]) => {
  expect(revoking(typed).has(`page:${page}`)).toBe(isTaken);
});

test('a model takes its free twin, and an address that cannot be fetched is no source', () => {
  expect(revoking('a/b').has('model:a/b:free')).toBe(true);
  expect(revoking('a/b:free').has('model:a/b')).toBe(false);
  expect(['ftp://example.com/x', 'a*.example.com'].map((typed) => readSource(typed))).toEqual([
    undefined,
    undefined,
  ]);
});

test('an item with too many sources to list is taken by any later revocation, and so are its retellings', () => {
  const [first, second] = [startLineage(DAY_MS), startLineage(2 * DAY_MS)];
  first.inherit({
    sources: Array.from({ length: 2_000 }, (_, page) => `page:https://example.com/${page}`),
    parents: [],
  });
  second.inherit(first.current());

  expect(second.current().sources).toEqual([]);
  expect([0, 3 * DAY_MS].map((at) => revoking('example.com', at).taints(second.current()))).toEqual(
    [false, true],
  );
});

/** Each thing written carries a mark of its own, so that a request shows which things were in its context. */
async function markedLife(seed) {
  const random = seeded(seed);
  const sawBefore = new Map();
  const write = (request) => {
    const mark = `mark${sawBefore.size}x`;
    sawBefore.set(mark, new Set(JSON.stringify(request.messages).match(/mark\d+x|at\d\dx/g)));
    return `${mark} topic${random(4)}`;
  };
  const url = () => `https://site${random(3)}.example/${random(4)}`;
  const life = await quickLife({
    page: (address) => `at${address.replace(/\D/g, '')}x`,
    worker: (request) =>
      request.messages.length < 3
        ? [['fetch', { url: url() }]]
        : [['report', { answer: write(request) }]],
    research(request) {
      const reads = [
        ['fetch', { url: url() }],
        ['recall', { words: `topic${random(4)}` }],
      ].filter(() => random(4) === 0);
      if (reads.length > 0) return reads;
      const writes = [
        () => ['remember', { text: write(request) }],
        () => ['send_errand', { question: write(request), mode: 'browse' }],
        () => ['post_diary', { kind: 'PLAN', text: write(request) }],
        () => ['write_to_keeper', { text: write(request) }],
      ].filter(() => random(2));
      const revision =
        random(12) === 0 ? [['revise_genome', { text: write(request), reason: 'Why not.' }]] : [];
      return [...writes.map((make) => make()), ...revision, ['finish', { decision: 'Done.' }]];
    },
  });
  life.earn(3_000_000_000n);
  for (let wake = 0; wake < 25; wake++) await life.wake().then(() => life.skip(7 * HOUR_MS));
  return { store: life.store, sawBefore };
}

test('revocation agrees with a naive walk of what each model was really shown', async () => {
  const outcomes = { true: 0, false: 0 };
  for (let seed = 1; seed <= 20; seed++) {
    const { store, sawBefore } = await markedLife(seed * 7_919);
    const items = (await Array.fromAsync(everythingDerived(store))).filter(
      ({ name }) => !name.startsWith('tick:'),
    );
    for (const [typed, pages] of [
      ['site0.example', /^at0/],
      ['https://site1.example/2', /^at12/],
      ['https://site2.example/0', /^at20/],
    ]) {
      const reaches = (mark, walked = new Set()) =>
        pages.test(mark) ||
        (!walked.has(mark) &&
          [...(sawBefore.get(mark) ?? [])].some((earlier) => reaches(earlier, walked.add(mark))));
      for (const { name, item } of items) {
        const isTaken = revoking(typed).taints(item);
        expect(isTaken, `${name} of seed ${seed}, revoking ${typed}`).toBe(
          reaches(/mark\d+x/.exec(item.text)[0]),
        );
        outcomes[isTaken]++;
      }
    }
  }
  expect(Math.min(outcomes.true, outcomes.false)).toBeGreaterThan(500);
});

/** The share of other memories that one page takes with it, over 90 days of errands on 40 topics. */
async function innocentShare(recalled) {
  const random = seeded(11);
  let [errands, lessons] = [0, 0];
  const life = await quickLife({
    page: () => 'Words.',
    worker: ({ messages }) =>
      messages.length < 3
        ? [['fetch', { url: `https://site${++errands}.example/` }]]
        : [['report', { answer: messages[1].content }]],
    research({ messages }) {
      const topic = /topic\d+x/.exec(messages[1].content)?.[0];
      const next = [
        ['send_errand', { question: `topic${random(40)}x`, mode: 'browse' }],
        ['finish', { decision: 'Done.' }],
      ];
      // A new question comes from a tick with no report before it.
      if (!topic) return next;
      return messages.length < 3
        ? [['recall', { words: recalled(topic) }]]
        : [['remember', { text: `lesson ${++lessons} on ${topic}` }], next[1]];
    },
  });
  life.earn(3_000_000_000n);
  for (let hour = 0; hour < 90 * 24; hour += 3)
    await life.wake().then(() => life.skip(3 * HOUR_MS));
  const memories = await memoriesOf(life.store);
  // Its own report, and the lesson drawn from that, are not innocent.
  const shares = Array.from({ length: errands }, (_, page) =>
    revoking(`site${page + 1}.example`),
  ).map(
    (revoked) => (memories.filter((memory) => revoked.taints(memory)).length - 2) / memories.length,
  );
  return { memories: memories.length, percent: (100 * shares.reduce((a, b) => a + b)) / errands };
}

test('in 90 days, one bad page takes little innocent memory', async ({ annotate }) => {
  const [newestEachTick, byTopic] = [
    await innocentShare(() => 'lesson'),
    await innocentShare((topic) => topic),
  ];
  await annotate(JSON.stringify({ newestEachTick, byTopic }));

  expect(byTopic.memories).toBeGreaterThan(300);
  expect(byTopic.percent).toBeLessThan(1);
  expect(newestEachTick.percent).toBeGreaterThan(20 * byTopic.percent);
});

test.for([
  ['The café raised its PRICES again.', 'cafe price'],
  ['東京の取引所が手数料を引き下げた', '手数料'],
  ['Биржа снизила комиссию', 'КОМИССИЮ'],
  ['ราคาเหรียญเพิ่มขึ้นวันนี้', 'ราคา'],
  ['ارتفع سعر العملة', 'سعر'],
])('"%s" is found among newer memories by "%s"', async ([text, words]) => {
  const { store } = await quickLife({});
  for (const [number, each] of [
    text,
    ...Array.from({ length: 100 }, (_, index) => `The price rose again ${index}`),
  ].entries()) {
    const memory = { id: `R${number}.1`, at: number, text: each, sources: [], parents: [] };
    await indexMemory(store, memory, number);
    await store.transact(async (transaction) =>
      transaction.append(UNTRUSTED_MEMORY, idKey(memory.id), memory),
    );
  }
  expect((await searchMemory(store, words, revokedIn([])))[0].text).toBe(text);
});

test("a tick's reads and its context do not grow with the mind's age", async () => {
  let [ticks, longest] = [0, 0];
  const remember = (request) => {
    longest = Math.max(longest, JSON.stringify(request).length);
    return ['remember', { text: `lesson ${++ticks} `.padEnd(400, 'x') }];
  };
  const life = await quickLife({
    commit: (request) => [remember(request), ['do_nothing', {}]],
    research: (request) =>
      request.messages.length < 3
        ? [['recall', { words: 'lesson' }]]
        : [remember(request), ['finish', { decision: 'Done.' }]],
  });
  life.earn(3_000_000_000n);
  const after = async (wakes) => {
    for (let wake = 0; wake < wakes; wake++) {
      await addNote(life.store, 'Go on.', Date.now());
      life.skip(HOUR_MS);
      life.counts.itemsRead = longest = 0;
      await life.wake();
    }
    return [life.counts.itemsRead, longest];
  };
  const [young, old] = [await after(60), await after(540)];

  expect(Math.max(old[0] / young[0], old[1] / young[1])).toBeLessThan(1.05);
});
