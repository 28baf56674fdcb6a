import { counted } from '../../../functions/core/counted.ts';
import { DAY_MS } from '../../../functions/core/time.ts';
import { creditOf, creditWords } from '../audit/credit.ts';
import type { Mind } from '../find-mind.ts';
import { openRouterOf } from '../openrouter.ts';
import type { Platform } from '../platform.ts';
import { operationsOf } from '../release.ts';
import { findSecret } from '../aws/secrets.ts';
import type { Checks, Finding } from './finding.ts';

/** An errand takes from 1 to 12 requests. */
const REQUESTS_AN_ERRAND = 5;
const FULL_FREE_QUOTA = 1_000;
const OLDEST_CATALOG_DAYS = 60;

export function thinkingChecks(platform: Platform, minds: readonly Mind[]): Checks {
  return {
    async key() {
      const openRouter = await openRouterOf(platform);
      if (!openRouter) throw new Error('No OpenRouter key is set. Run `minds secrets set`.');
      if ((await openRouter.freeRequests()) || (await openRouter.creditLeft()) !== undefined)
        return 'OpenRouter accepts it';
      throw new Error(
        'OpenRouter refuses the key, or is down. See status.openrouter.ai, or give another with `minds secrets set`.',
      );
    },
    async credit() {
      if (platform.standIn) return { skipped: 'the stand-in needs none' };
      const credit = await creditOf(platform, minds);
      if (credit.creditShortUsd) throw new Error(creditWords(credit));
      if (credit.openRouterLeftUsd !== null) return creditWords(credit);
      return (await (await openRouterOf(platform))?.freeRequests())
        ? { warning: `${creditWords(credit)} Until then the CreditLow alarm stands.` }
        : { skipped: 'it needs a working key' };
    },
    async freeQuota() {
      const quota = await (await openRouterOf(platform))?.freeRequests();
      return quota ? quotaFinding(quota, minds.length) : { skipped: 'it needs a working key' };
    },
    search: async () =>
      JSON.parse((await findSecret(platform, 'search')) ?? '{}').provider ?? {
        skipped: 'none is set, so errands cannot search. See `minds secrets set --help`',
      },
    catalog: async () => catalogFinding(operationsOf(platform).catalogDate, platform.now()),
  };
}

export function quotaFinding(
  { limit, used }: { limit: number; used: number },
  minds: number,
): Finding {
  const errands = limit / REQUESTS_AN_ERRAND / Math.max(1, minds);
  const words = `${used} of ${limit} free requests used today: at ${REQUESTS_AN_ERRAND} an errand, about ${Number(errands.toPrecision(2))} errands a mind a day for ${counted(Math.max(1, minds), 'mind')}.`;
  if (limit < FULL_FREE_QUOTA)
    return { warning: `${words} Buying $10 of credit raises it to ${FULL_FREE_QUOTA}.` };
  return errands < 1
    ? { warning: `${words} Errands will wait their turn, unless they have a budget.` }
    : words;
}

export function catalogFinding(date: string | undefined, now: number): Finding {
  const days = Math.floor((now - Date.parse(date ?? '')) / DAY_MS);
  if (days <= OLDEST_CATALOG_DAYS) return `its newest model is ${counted(days, 'day')} old`;
  const age = date ? `Its newest model is ${days} days old` : 'Its age is unknown';
  return {
    warning: `${age}, so prices and free models may have changed. Run \`minds catalog build\` and deploy.`,
  };
}
