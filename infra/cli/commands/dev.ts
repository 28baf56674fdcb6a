import { once } from 'node:events';
import { join } from 'node:path';
import { formatUsd, nanoUsd } from '../../../functions/core/money.ts';
import { OPENROUTER_URL } from '../../../functions/core/openrouter/url.ts';
import { inParallel } from '../../../functions/core/store/in-parallel.ts';
import { startPlatform, type LocalOptions, type LocalPlatform } from '../../local/platform.ts';
import { firstMinds } from '../dev/first-minds.ts';
import { narrator, type Narrate } from '../dev/narrator.ts';
import { launchSamples, rewardsWaitUntil } from '../dev/samples.ts';
import { explain } from '../failure.ts';
import { readTypedUsd, typedUsd } from '../input/quantities.ts';
import { remark, type GlobalOptions } from '../output.ts';
import { connectLocal, DEFAULT_DATA_FOLDER } from '../platform.ts';
import { onlyOurStyles, styled } from '../terminal.ts';
import { wakeMind } from '../wake-mind.ts';

const DEFAULT_CAP = nanoUsd(1_000_000_000n);
/** The rest wake on their schedules, so that a start takes no longer with many minds than with few. */
const MINDS_WOKEN_AT_START = 20;

interface DevOptions extends GlobalOptions {
  port: number;
  empty?: boolean;
  manual?: boolean;
  openrouterUrl?: string;
  maxSpend?: string;
  allowHost?: string[];
}

export async function dev(options: DevOptions): Promise<void> {
  if (options.stack !== undefined)
    throw new Error('`minds dev` runs on this machine. Leave out --stack.');
  const { port, manual, data: dataFolder = DEFAULT_DATA_FOLDER } = options;
  const say = (line: string): void =>
    (options.json ? console.error : console.log)(onlyOurStyles(line));
  const openRouter = chooseOpenRouter(options);
  const stopped = Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
  say(
    `${styled('bold', 'Tokenminds')} is starting on this machine, with play money.\n${thinkingWords(openRouter)}\n`,
  );

  let narrate: Narrate | undefined;
  await using local = await start({
    dataFolder,
    port,
    manual,
    openRouter,
    allowedHosts: options.allowHost,
    onQuiet: (mint) => void narrate?.(mint),
  });
  if (!options.empty && !manual) warmForSamples(local);
  const platform = await connectLocal(dataFolder);
  const tell = (narrate = narrator(platform, platform.now(), say));
  const samples = options.empty
    ? []
    : await launchSamples(platform, say).catch((error: unknown) => {
        remark(`warning: no more samples: ${explain(error)}`);
        return [];
      });
  say('');

  // Queues are volatile, so one wake also picks up whatever a restart cut short.
  const minds = await firstMinds(platform, MINDS_WOKEN_AT_START, samples);
  await inParallel(minds, async ({ mint, store }) => {
    if (manual || (await wakeMind(platform, store)).sent.length === 0) await tell(mint);
  });
  if (options.json)
    console.log(JSON.stringify({ url: local.url, data: dataFolder, standIn: platform.standIn }));
  const playOut = async (): Promise<void> => {
    await local.poller.drain();
    await inParallel(minds, ({ mint }) => tell(mint));
    const waitsUntil = await rewardsWaitUntil(samples);
    if (waitsUntil < local.clock.now()) return;
    say(
      'A reward goes by the lesser of two counts of the holders, an hour apart. An hour passes.\n',
    );
    local.clock.advanceTo(waitsUntil);
    await Promise.all(samples.map((store) => wakeMind(platform, store)));
    return playOut();
  };
  await Promise.race([stopped, playOut()]);
  say(readyWords(local.url, options, minds.at(-1)?.symbol));
  await stopped;
}

/** These load on other cores while the samples are launched. */
function warmForSamples({ template, lambda }: LocalPlatform): void {
  for (const { name } of template.resources('AWS::Lambda::Function'))
    if (/(wake|commit|research|read)Function/.test(name)) lambda.warm(name);
}

function chooseOpenRouter({ openrouterUrl, maxSpend }: DevOptions): LocalOptions['openRouter'] {
  const key = process.env.OPENROUTER_API_KEY?.trim() || undefined;
  const capNanoUsd =
    maxSpend === undefined ? undefined : readTypedUsd(typedUsd, maxSpend, '--max-spend');
  if (openrouterUrl !== undefined && !/^https?:$/.test(URL.parse(openrouterUrl)?.protocol ?? '')) {
    throw new Error('--openrouter-url must be an address such as http://127.0.0.1:8080/api/v1.');
  }
  if (!key && !openrouterUrl) return undefined;
  return {
    url: (openrouterUrl ?? OPENROUTER_URL).replace(/\/+$/, ''),
    key,
    capNanoUsd: capNanoUsd ?? (key ? DEFAULT_CAP : undefined),
  };
}

function thinkingWords(openRouter: LocalOptions['openRouter']): string {
  if (!openRouter)
    return 'Thinking is a STAND-IN that answers by rules, not a model. Set OPENROUTER_API_KEY for real ones.';
  if (openRouter.capNanoUsd === undefined) return `Thinking goes to ${openRouter.url}.`;
  return `Thinking is REAL, at ${openRouter.url}, and costs real money: about 2 cents for the samples' first ticks.\nThis run stops thinking before it passes $${formatUsd(openRouter.capNanoUsd)} (--max-spend).`;
}

function readyWords(url: string, { data, manual }: DevOptions, symbol: string | undefined): string {
  const tries = symbol
    ? ['list', `sim fees ${symbol} 2`, `wake ${symbol} --wait`, 'sim run 2d', 'audit']
    : ['init', 'launch mind.yaml'];
  return [
    `Running at ${url}, with logs in ${join(data ?? DEFAULT_DATA_FOLDER, 'functions.log')}. Ctrl-C stops it and keeps its data.`,
    `${manual ? 'Schedules do not fire' : 'Minds wake on their schedules'}. In another terminal, try:`,
    ...tries.map((line) => `  npx minds ${line}${data ? ` --data ${data}` : ''}`),
    '',
  ].join('\n');
}

function start(options: LocalOptions): Promise<LocalPlatform> {
  return startPlatform(options).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EADDRINUSE')
      throw new Error(
        `Port ${options.port} is in use. Give another with --port, or --port 0 for any free one.`,
      );
    if ((error.cause as NodeJS.ErrnoException | undefined)?.code !== 'LEVEL_LOCKED') throw error;
    throw new Error(
      `Another \`minds dev\` is using ${options.dataFolder}. Stop it, or give another folder with --data.`,
    );
  });
}
