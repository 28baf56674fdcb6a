import { launchableModels } from '../../../catalog/launchable.ts';
import { CATALOG } from '../../../catalog/read.ts';
import { ACTIONS, type Settings } from '../../../functions/core/mind/terms.ts';
import { DEFAULT_CEILINGS } from '../../stack/outputs.ts';
import { SETTINGS } from '../settings/settings.ts';

const USUAL_MODEL = 'anthropic/claude-haiku-4.5';

const MEANINGS: Record<string, string> = {
  wakeEvery: 'the gap between wakes; permanent',
  purseShare: 'the part of income that pays for thinking',
  wakeUpAt: 'what the purse must hold to wake',
  pace: 'how long the purse should last',
  tickCalls: 'model calls in a tick',
  tickCeiling: "a tick's cost",
  dayCeiling: "a day's cost",
  move: 'one move, of the treasury',
  day: 'all moves in 24 hours',
  payWeek: 'payments in 7 days',
  movesPerTick: 'moves in a tick',
  slippage: 'how far a buy may move the price',
  cooldown: 'the gap between like moves',
  reserve: 'what stays in the treasury',
};

/** The usual model while it has no end in sight, and then the cheapest that has none. */
function starterModel(): string {
  const lasting = launchableModels(CATALOG).filter(({ expires }) => !expires);
  return (lasting.find(({ id }) => id === USUAL_MODEL) ?? lasting[0])?.id ?? USUAL_MODEL;
}

/** As comments, so that the file also launches on a stack whose ceilings are lower. */
const defaults = (section: keyof Settings): string =>
  Object.entries(SETTINGS)
    .filter(([, setting]) => setting.section === section)
    .map(([name, setting]) => {
      const usual = setting.show(setting.schema(DEFAULT_CEILINGS).parse(undefined));
      return `  # ${`${name}: ${usual}`.padEnd(20)} # ${MEANINGS[name]}`;
    })
    .join('\n');

export function starterFile(name: string, symbol: string): string {
  return `# A launch file. To check it and change nothing: minds launch FILE --dry-run

# These are permanent.
name: ${name}
symbol: ${symbol}
# The mind thinks on this model for life. \`minds catalog list\` shows the others, with prices.
model: ${starterModel()}
persona: >-
  You are a careful steward of your holders' treasury. You spend only on what lasts, say so when
  you are unsure, and explain yourself in short, plain sentences.

# On AWS, give one of these two: a new token's metadata, or a token that exists.
# uri: https://example.com/token.json
# mint: ADDRESS

# The only wallets that the mind may pay. It sees the names alone.
payees:
  # illustrator: ADDRESS

# The rest shows the defaults. To change one, remove the "# " before it.
# After the launch, \`minds limits\` changes these and the payees.
thinking:
${defaults('thinking')}

limits:
  # actions: [${ACTIONS.join(', ')}]
${defaults('limits')}
`;
}
