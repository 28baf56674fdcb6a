import { formatUsd, sum } from '../../../functions/core/money.ts';
import { balanceOf, PURSE } from '../../../functions/core/purse/purse.ts';
import { forEachMind, type Mind } from '../find-mind.ts';
import { openRouterOf } from '../openrouter.ts';
import type { Platform } from '../platform.ts';

export interface Credit {
  /** All purses together: thinking that the keeper has been paid for, or has given. */
  owedToPursesUsd: string;
  /** Null when OpenRouter does not say. Unknown is never zero. */
  openRouterLeftUsd: string | null;
  creditShortUsd?: string;
}

export async function creditOf(platform: Platform, minds: readonly Mind[]): Promise<Credit> {
  const [purses, left] = await Promise.all([
    forEachMind(minds, ({ store }) => store.read(PURSE)),
    openRouterOf(platform).then((openRouter) => openRouter?.creditLeft()),
  ]);
  const owed = sum(purses.map(balanceOf));
  return {
    owedToPursesUsd: formatUsd(owed),
    openRouterLeftUsd: left === undefined ? null : formatUsd(left),
    creditShortUsd: left !== undefined && left < owed ? formatUsd(owed - left) : undefined,
  };
}

export function creditWords({
  owedToPursesUsd,
  openRouterLeftUsd,
  creditShortUsd,
}: Credit): string {
  const left =
    openRouterLeftUsd === null
      ? 'does not say what is left: give the key a limit to see it here'
      : `says that $${openRouterLeftUsd} is left`;
  return `The keeper owes all purses $${owedToPursesUsd} of thinking. OpenRouter ${left}${creditShortUsd ? `: add $${creditShortUsd}` : ''}.`;
}
