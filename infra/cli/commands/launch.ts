import { typicalDecisionNanoUsd } from '../../../catalog/pricing.ts';
import { readTerms } from '../../../functions/core/mind/terms.ts';
import { formatUsd } from '../../../functions/core/money.ts';
import { openStore } from '../../../functions/core/store/store.ts';
import { confirm } from '../confirm.ts';
import { withSymbol } from '../find-mind.ts';
import { readLaunchFile } from '../launch/launch-file.ts';
import { launchMind } from '../launch/launch.ts';
import { planLaunch, type LaunchPlan } from '../launch/plan.ts';
import { print, remark, type GlobalOptions } from '../output.ts';
import { findPlatformPause } from '../pause-all.ts';
import { connect, type Platform } from '../platform.ts';
import { differences } from '../settings/change.ts';
import { oneLine, table } from '../terminal.ts';

export async function launch(
  options: GlobalOptions & { yes?: boolean; dryRun?: boolean },
  path: string,
): Promise<void> {
  const platform = await connect(options);
  const plan = await planLaunch(platform, await readLaunchFile(path, platform.outputs.ceilings));
  const { record, isNew } = plan;
  const { mint, wallet, symbol, model } = record;
  if (model.expires)
    remark(
      `warning: OpenRouter lists ${model.id} as expiring on ${model.expires}. A mind halts when its model is gone.`,
    );
  if (!isNew) {
    const unapplied = differences(
      await readTerms(openStore(platform.database, mint), platform.now()),
      plan.settings,
    );
    if (unapplied.length > 0)
      remark(
        `warning: a launch changes no limits. Use \`minds limits\` for: ${unapplied.join('; ')}.`,
      );
  }

  if (isNew && (await findPlatformPause(platform)))
    remark('warning: `pause --all` stands, so this mind starts paused. `minds resume` frees it.');
  if (isNew && (await withSymbol(platform, symbol)).length > 0)
    remark(`warning: another mind is called ${symbol}, so each will have to be named by its mint.`);
  const isReal = isNew && !platform.control;
  if (isReal || options.dryRun) remark(await summary(platform, plan, isReal));
  const result = {
    mint,
    wallet,
    symbol,
    model: model.id,
    created: isNew && !options.dryRun,
    platform: platform.label,
  };
  if (options.dryRun)
    return print(options, result, `This was a dry run: nothing was changed on ${platform.label}.`);
  if (isReal && !options.yes) await confirm(`Launch on ${platform.label}?`);

  await launchMind(platform, plan);
  const rows = [
    ['  mint', mint],
    ['  wallet', wallet],
    ['  model', `${model.id}, for life`],
  ];
  print(
    options,
    result,
    `${isNew ? 'Launched' : 'Already launched:'} ${oneLine(symbol)} on ${platform.label}.\n${table(rows)}`,
  );
}

async function summary(
  platform: Platform,
  { record, settings }: LaunchPlan,
  withTrial: boolean,
): Promise<string> {
  const { name, symbol, mint, wallet, model, persona, creation } = record;
  const trialCost =
    withTrial && (await (await import('../launch/try-model.ts')).tryModel(platform, model));
  const permanent = [
    ['  token', `${name} (${symbol}), ${creation ? 'new on pump.fun' : 'which exists'}`],
    ['  mint', mint],
    ...(creation?.uri ? [['  metadata', creation.uri]] : []),
    [
      '  wallet',
      `${wallet}, ${creation ? "the token's creator" : 'whose income is whatever is sent to it'}`,
    ],
    ['  model', model.id],
    ['  persona', oneLine(persona)],
    ['  wakes', `every ${settings.thinking.wakeEveryMinutes} minutes`],
  ];
  const costs = [
    ...(trialCost === false
      ? []
      : [
          [
            '  trial',
            `the model called its tool, for ${trialCost === undefined ? 'a cost not yet known' : `$${formatUsd(trialCost)}`}`,
          ],
        ]),
    [
      '  thinking',
      `about $${formatUsd(typicalDecisionNanoUsd(model.prices))} a decision, from its own fees`,
    ],
    ...(creation ? [['  launch', 'about 0.01 SOL in rent and fees, from the fee payer']] : []),
  ];
  return `These can never be changed:\n${table(permanent)}\nCosts:\n${table(costs)}`;
}
