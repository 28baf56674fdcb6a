import { seeded } from '../../../support/random.ts';

export function lifeLog(ticks) {
  const random = seeded(7);
  const rows = Array.from({ length: ticks }, (_, index) => {
    const at = new Date(Date.UTC(2027, 0, 1) + index * 7_200_000).toISOString();
    const phase = ['RESEARCH', 'COMMIT', 'RESEARCH', 'SLEEP'][random(4)];
    const model = ['acme/big-1', 'acme/small-2:free', 'Zed/mini'][random(3)];
    return `${index + 1},${at},${phase},${model},${random(2_000_000_000)},${random(9_000) / 1_000}`;
  });
  return `tick,at,phase,model,cost_nano_usd,seconds\n${rows.join('\n')}\n`;
}

const moves = [
  { id: 1, kind: 'buy', sol: 0.25, ok: true, tags: ['a', 'b'], why: 'cheap, today' },
  { id: 2, kind: 'burn', sol: 1.5, ok: false, tags: [], why: null },
  { id: 3, kind: 'buy', sol: 0.1, ok: true, tags: ['b'], why: 'café "noir"' },
];

export const SAMPLE_FILES = {
  'life/2027-01.csv': lifeLog(40),
  'life/2027-02.csv': lifeLog(6),
  'ledger/moves.jsonl': moves.map((move) => `${JSON.stringify(move)}\n`).join(''),
  'ledger/amounts.txt': '10\n9\n-3\n2.5\n1e3\n100\n9\n0.001\n',
  'ledger/sizes.tsv': 'b\t2K\t7\na\t1M\t7\nc\t512\t12\nB\t3K\t1\n',
  'brainstem/launch.json': `${JSON.stringify({ name: 'Owl', supply: 1e15, limits: { daily: 5, burst: 0.5 }, moves }, null, 2)}\n`,
  'notes/diary.md':
    '# Diary\n\nThe price was $12.50 on Monday.\nthe Price fell | rose > 3%\n\n\n## Plans\n- buy  more\n- Burn less\n  indented café ☕\nEnd of the day\n',
  'notes/unended.txt': 'one\ntwo\nthree',
  'notes/empty.txt': '',
  'memory/a.txt': 'apple\nbanana\ncherry\n',
  'memory/b.txt': 'banana\ncherry\ndate\n',
  'workspace/plan one.md': 'Plan: wait.\n',
};
