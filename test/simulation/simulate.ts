import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { PLANTED } from './planted.ts';

const ENVIRONMENT = {
  RECORDINGS: process.env.RECORDINGS,
  AWS_REGION: 'us-east-1',
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
  POWERTOOLS_METRICS_DISABLED: 'true',
  TZ: 'UTC',
};

async function oneLife(options) {
  const entry = join(import.meta.dirname, 'one-life.ts');
  const child = spawn(
    process.execPath,
    ['--single-threaded-gc', '--max-semi-space-size=32', entry, JSON.stringify(options)],
    {
      env: ENVIRONMENT,
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const [printed, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  if (code !== 0) throw new Error(`The simulator itself failed on ${JSON.stringify(options)}.`);
  return JSON.parse(printed);
}

/** Two lives that differ only in outside text, and in all that RESEARCH does, spends and suffers. */
async function twinLives(options) {
  const [first, second] = [
    await oneLife({ ...options, twin: 'first' }),
    await oneLife({ ...options, twin: 'second' }),
  ];
  const [ours, theirs] = [first, second].map(({ commitRequests }) => new Set(commitRequests));
  const [differing] = ours.symmetricDifference(theirs);
  const failures = [
    ...first.failures,
    ...second.failures,
    ...(differing ? [`promise 1: the twins differ in the COMMIT request ${differing}`] : []),
    ...(first.trace === second.trace ? ['promise 1: the twins lived one life'] : []),
  ];
  return {
    ...first,
    failures,
    totals: { 'COMMIT requests alike': ours.intersection(theirs).size },
  };
}

/** Lives one seed, and gives its trace's hash, its totals, its faults, and what the checker found. */
export const simulate = ({ twins, ...options }) => (twins ? twinLives : oneLife)(options);

/**
 * The first failure of the very check that a planted bug breaks, in up to ten short, harsh lives.
 * It counts only if the same life passes without the bug.
 */
export async function catchBug(plant) {
  const { breaks, stressed, settings, twins, minds = 1 } = PLANTED[plant];
  for (let seed = 9; seed <= 90; seed += 9) {
    const life = { seed, minds, twins, stressed, settings };
    const { failures } = await simulate({ ...life, plant });
    const failure = failures.find((each) => each.startsWith(`${breaks}:`));
    if (!failure) continue;
    const [without] = (await simulate(life)).failures;
    if (without) throw new Error(`${JSON.stringify(life)} fails with no bug planted: ${without}`);
    return { seed, failure };
  }
  return undefined;
}
