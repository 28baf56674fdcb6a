// Times each interface on a small and a large input. `npm run bench` prints the table in docs/benchmarks.md.
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readTemplate } from '../../infra/local/template.ts';
import { synthesize } from '../../infra/local/synthesize.ts';
import { minds, MINDS } from '../support/command.ts';

const folder = mkdtempSync(join(tmpdir(), 'tokenminds-bench-'));
const env = { OPENROUTER_API_KEY: '', MINDS_STACK: '' };
const row = (what, figure) => console.log(`| ${what} | ${figure} |`);

async function medianMs(runs, work) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.round(times.toSorted((a, b) => a - b)[Math.floor(runs / 2)]);
}

async function run(...args) {
  const { code, stdout, stderr } = await minds([...args, '--data', folder], env);
  if (code !== 0) throw new Error(stderr);
  return stdout;
}
const timeCommand = async (note, runs, ...args) =>
  row(`\`minds ${args.join(' ')}\`${note}`, `${await medianMs(runs, () => run(...args))} ms`);

console.log('| What | Figure |\n|---|---|');
const template = readTemplate(await synthesize(), '', '');
const load = (code) =>
  medianMs(9, () =>
    execFileSync(process.execPath, ['--input-type=module', '-e', code], { env: {} }),
  );
const emptyMs = await load('');
for (const { name, properties } of template.resources('AWS::Lambda::Function')) {
  const assets = template.assetFolder(properties.Code.S3Key);
  const sizes = readdirSync(assets).map((file) => statSync(join(assets, file)).size);
  const loadMs =
    (await load(`await import(${JSON.stringify(join(assets, 'index.mjs'))})`)) - emptyMs;
  row(
    `Loading ${/^Minds(\w+)Function/.exec(name)[1]}`,
    `${loadMs} ms, ${Math.round(sizes.reduce((a, b) => a + b) / 1_000)} kB`,
  );
}

let dev;
const startMs = await medianMs(1, () => {
  dev = spawn(process.execPath, [MINDS, 'dev', '--port', '0', '--data', folder], {
    env: { ...process.env, ...env },
  });
  return new Promise((resolve, reject) =>
    dev
      .on('exit', reject)
      .stdout.on('data', (chunk) => String(chunk).includes('Running at') && resolve()),
  );
});
try {
  row("`minds dev`, to the end of the samples' first lives", `${startMs} ms`);
  await timeCommand('', 5, '--help');
  for (const args of [['status', 'OWL'], ['feed', 'OWL'], ['audit'], ['wake', 'OWL', '--wait']])
    await timeCommand('', 5, ...args);
  await timeCommand(', three minds', 1, 'sim', 'run', '3d');
  await timeCommand(', three minds', 1, 'sim', 'run', '30d');
  for (const args of [['status', 'OWL'], ['feed', 'OWL'], ['audit']])
    await timeCommand(', after 33 days', 5, ...args);
  for (let count = 4; count <= 30; count++) {
    writeFileSync(
      join(folder, 'mind.yaml'),
      `{name: M${count}, symbol: M${count}, model: openai/gpt-5-mini, persona: Plain.}`,
    );
    await run('launch', join(folder, 'mind.yaml'));
  }
  for (const command of ['list', 'audit']) await timeCommand(', 30 minds', 5, command);
} finally {
  await new Promise((resolve) => dev.on('close', resolve).kill());
  rmSync(folder, { recursive: true });
}
