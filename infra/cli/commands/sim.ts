import { LAUNCH_RECORD } from '../../../functions/core/mind/launch-record.ts';
import { formatSol, LAMPORTS_PER_SOL } from '../../../functions/core/money.ts';
import { DAY_MS, HOUR_MS, isoTime } from '../../../functions/core/time.ts';
import { findMind } from '../find-mind.ts';
import { readTyped, typedDuration, typedSol } from '../input/quantities.ts';
import { print, type GlobalOptions } from '../output.ts';
import { connect, type Control, type Platform } from '../platform.ts';
import { startProgress } from '../progress.ts';
import { oneLine, shortTime } from '../terminal.ts';

const MOST_FEES_SOL = 1_000_000n;
const LONGEST_JOURNEY_DAYS = 3_650;
/** `run` asks for this much at a time, so that it can show progress and be interrupted. */
const LEG_MS = 6 * HOUR_MS;

const feesSchema = typedSol.refine(
  (amount) => amount > 0n && amount <= MOST_FEES_SOL * LAMPORTS_PER_SOL,
  `must be over 0 and at most ${MOST_FEES_SOL} SOL`,
);
const journeySchema = typedDuration.refine(
  (durationMs) => durationMs <= LONGEST_JOURNEY_DAYS * DAY_MS,
  `must be at most ${LONGEST_JOURNEY_DAYS}d`,
);

async function connectSim(options: GlobalOptions): Promise<Platform & { control: Control }> {
  const { control, ...platform } = await connect(options);
  if (!control)
    throw new Error(
      `\`minds sim\` works on a local platform alone, and this is ${platform.label}. Give --data DIR.`,
    );
  return { ...platform, control };
}

export async function fees(options: GlobalOptions, name: string, sol: string): Promise<void> {
  const amount = readTyped(feesSchema, sol, 'The fees');
  const platform = await connectSim(options);
  const { wallet, mint, symbol, creation } = await (
    await findMind(platform, name)
  ).store.read(LAUNCH_RECORD);
  await platform.control('fees', {
    mint,
    wallet,
    isCreator: creation !== undefined,
    lamports: String(amount),
  });
  print(
    options,
    { mint, feesSol: formatSol(amount), platform: platform.label },
    `${oneLine(symbol)} earned ${formatSol(amount)} SOL in fees on ${platform.label}. Its next wake finds them, or run \`minds wake ${oneLine(symbol)} --wait\`.`,
  );
}

export async function graduate(options: GlobalOptions, name: string): Promise<void> {
  const platform = await connectSim(options);
  const { mint, symbol } = await findMind(platform, name);
  await platform.control('graduate', { mint });
  print(
    options,
    { mint, platform: platform.label },
    `${oneLine(symbol)} left its curve for a pool on ${platform.label}.`,
  );
}

export async function skip(options: GlobalOptions, duration: string): Promise<void> {
  const durationMs = readTyped(journeySchema, duration, 'The time to skip');
  const platform = await connectSim(options);
  await platform.control('skip', { durationMs });
  await printClock(options, platform);
}

export async function run(options: GlobalOptions, duration: string): Promise<void> {
  const durationMs = readTyped(journeySchema, duration, 'The time to run');
  const platform = await connectSim(options);
  await runInLegs(platform.control, durationMs);
  await printClock(options, platform);
}

async function runInLegs(control: Control, durationMs: number): Promise<void> {
  using progress = startProgress('Running');
  for (let doneMs = 0; doneMs < durationMs; doneMs += LEG_MS) {
    progress.show(`Running: ${Math.floor((100 * doneMs) / durationMs)}%`);
    await control('run', { durationMs: Math.min(LEG_MS, durationMs - doneMs) });
  }
}

async function printClock(
  options: GlobalOptions,
  { control, label }: Platform & { control: Control },
): Promise<void> {
  const now = isoTime(Date.now() + (await control('info', {})).offsetMs);
  print(options, { now, platform: label }, `It is now ${shortTime(now)} on ${label}.`);
}
