import type { Address } from '@solana/kit';
import { withBatchedReads } from '../aws/batched-reads.ts';
import { chainChecks } from '../doctor/chain-checks.ts';
import type { Finding } from '../doctor/finding.ts';
import { platformChecks } from '../doctor/platform-checks.ts';
import { thinkingChecks } from '../doctor/thinking-checks.ts';
import { explain } from '../failure.ts';
import { allMinds, findMind } from '../find-mind.ts';
import { print, type GlobalOptions } from '../output.ts';
import { connect, type Platform } from '../platform.ts';
import { typedAddress } from '../settings/settings.ts';
import { oneLine, table } from '../terminal.ts';

interface Result {
  status: 'ok' | 'skipped' | 'warning' | 'failed';
  detail: string;
}

export async function doctor(options: GlobalOptions & { mint?: string }): Promise<void> {
  const platform = withBatchedReads(await connect(options));
  const minds = await allMinds(platform);
  const mint = options.mint === undefined ? minds[0]?.mint : await coinOf(platform, options.mint);
  const checks = {
    ...thinkingChecks(platform, minds),
    ...chainChecks(platform, mint),
    ...platformChecks(platform, minds),
  };
  const results = await Promise.all(
    Object.entries(checks).map(async ([check, run]) => ({
      check,
      ...(await run().then(resultOf, (error: unknown) => ({
        status: 'failed',
        detail: explain(error),
      }))),
    })),
  );
  const ok = results.every(({ status }) => status !== 'failed');
  const rows = results.map(({ status, check, detail }) => [status, check, oneLine(detail)]);
  print(
    options,
    { ok, checks: results },
    `Checked ${platform.label}, and sent nothing.\n${table(rows)}`,
  );
  if (!ok) process.exitCode = 1;
}

function resultOf(found: Finding): Result {
  if (typeof found === 'string') return { status: 'ok', detail: found };
  return 'skipped' in found
    ? { status: 'skipped', detail: found.skipped }
    : { status: 'warning', detail: found.warning };
}

async function coinOf(platform: Platform, typed: string): Promise<Address> {
  return typedAddress.safeParse(typed).data ?? (await findMind(platform, typed)).mint;
}
