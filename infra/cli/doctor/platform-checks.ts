import { GetAccountSettingsCommand, LambdaClient } from '@aws-sdk/client-lambda';
import {
  GetScheduleCommand,
  ResourceNotFoundException,
  SchedulerClient,
} from '@aws-sdk/client-scheduler';
import { isShort, TREASURY } from '../../../functions/core/books/treasury.ts';
import { counted } from '../../../functions/core/counted.ts';
import { QUEUES } from '../../../functions/core/lambda/environment.ts';
import { LAUNCH_RECORD } from '../../../functions/core/mind/launch-record.ts';
import { sum } from '../../../functions/core/money.ts';
import { subscribers } from '../aws/alarm-email.ts';
import { deadLettersOf } from '../aws/dead-letters.ts';
import { forEachMind, type Mind } from '../find-mind.ts';
import { askSettle } from '../invoke.ts';
import { findPlatformPause } from '../pause-all.ts';
import type { Platform } from '../platform.ts';
import { operationsOf } from '../release.ts';
import type { Checks, Finding } from './finding.ts';

/** What wake and the site need of Lambda, beside the queues' jobs. */
const OTHER_CONCURRENCY = 30;
const MOST_NAMED = 5;

export function platformChecks(platform: Platform, minds: readonly Mind[]): Checks {
  const onAws = (check: (platform: Platform) => Promise<Finding>) => async (): Promise<Finding> =>
    platform.control ? { skipped: 'it applies on AWS alone' } : check(platform);
  return {
    async seed() {
      const [mind] = minds;
      if (!mind) return askSettle(platform, { ask: 'feePayer' }).then(() => 'settle can read it');
      const { wallet } = await mind.store.read(LAUNCH_RECORD);
      if (wallet !== (await askSettle(platform, { ask: 'wallet', mint: mind.mint })))
        throw new Error(
          `It no longer derives the wallet of ${mind.symbol}. Put your copy back: see "The seed" in docs/deploying.md.`,
        );
      return `it derives the wallet of ${mind.symbol}`;
    },
    books: () => checkBooks(minds),
    alarms: onAws(checkAlarms),
    schedules: () => checkSchedules(platform, minds),
    concurrency: onAws(checkConcurrency),
    async deadLetters() {
      const counts = await Promise.all(QUEUES.map((each) => deadLettersOf(platform, each).count()));
      const total = sum(counts.map(BigInt));
      return total > 0n
        ? { warning: `${total} waiting. See \`minds dead-letters list\`.` }
        : 'none';
    },
    async pause() {
      const pause = await findPlatformPause(platform);
      if (!pause) return 'the platform is not paused';
      return {
        warning: pause.isCopied
          ? '`pause --all` stands, and holds earlier wind-downs. `minds resume --all` ends it.'
          : 'Every mind is stopped by a `pause --all` or a restore that was cut short. Run it again.',
      };
    },
  };
}

function someOf(symbols: string[]): string {
  const more = symbols.length > MOST_NAMED ? ` and ${symbols.length - MOST_NAMED} more` : '';
  return symbols.slice(0, MOST_NAMED).join(', ') + more;
}

async function checkBooks(minds: readonly Mind[]): Promise<Finding> {
  const books = await forEachMind(minds, ({ store }) => store.read(TREASURY));
  const short = minds.filter((_, index) => isShort(books[index]!)).map(({ symbol }) => symbol);
  if (short.length === 0) return 'no wake has found a wallet short of its books';
  throw new Error(
    `The books of ${someOf(short)} disagree with the chain, and moves have stopped. Run \`minds audit\`, and see BooksDisagree in docs/runbook.md.`,
  );
}

async function checkAlarms(platform: Platform): Promise<Finding> {
  const all = await subscribers(platform);
  const confirmed = all.filter(({ isConfirmed }) => isConfirmed);
  if (confirmed.length > 0) return `go to ${confirmed.map(({ endpoint }) => endpoint).join(', ')}`;
  throw new Error(
    all[0]
      ? `Alarms reach nobody until ${all[0].endpoint} follows the link in the mail from AWS.`
      : 'Alarms reach nobody. Run `minds secrets set --alarm-email ADDRESS`.',
  );
}

async function checkSchedules(
  { aws, outputs }: Platform,
  minds: readonly Mind[],
): Promise<Finding> {
  const client = new SchedulerClient({ ...aws, retryMode: 'adaptive', maxAttempts: 10 });
  const works = await forEachMind(minds, async ({ mint }) => {
    const schedule = await client
      .send(new GetScheduleCommand({ Name: mint, GroupName: outputs.scheduleGroup }))
      .catch((error: unknown) => {
        if (!(error instanceof ResourceNotFoundException)) throw error;
      });
    return (
      schedule?.State === 'ENABLED' &&
      schedule.Target?.Arn === outputs.wakeArn &&
      schedule.Target.RoleArn === outputs.scheduleRoleArn
    );
  });
  const broken = minds.filter((_, index) => !works[index]).map(({ symbol }) => symbol);
  if (broken.length === 0) return `${counted(minds.length, 'mind')}, each with its own`;

  throw new Error(
    `Nothing wakes ${someOf(broken)}. Delete the schedule from the group ${outputs.scheduleGroup} if it is there, and run the mind's \`minds launch\` again.`,
  );
}

async function checkConcurrency(platform: Platform): Promise<Finding> {
  const needed = QUEUES.length * operationsOf(platform).jobConcurrency + OTHER_CONCURRENCY;
  const { AccountLimit } = await new LambdaClient(platform.aws).send(
    new GetAccountSettingsCommand(),
  );
  const limit = AccountLimit?.ConcurrentExecutions ?? 0;
  const words = `Lambda runs ${limit} at once in this account, and the stack can use ${needed}.`;
  return limit >= needed
    ? words
    : {
        warning: `${words} A throttled job waits half an hour or more. Before many minds think, ask for more in Service Quotas, or lower jobConcurrency.`,
      };
}
