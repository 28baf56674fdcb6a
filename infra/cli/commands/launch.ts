import { readLaunchFile } from '../launch/launch-file.ts';
import { launchMind } from '../launch/launch.ts';
import { print, remark, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { oneLine, table } from '../terminal.ts';

export async function launch(options: GlobalOptions, path: string): Promise<void> {
  const platform = await connect(options);
  const { record, isNew } = await launchMind(
    platform,
    await readLaunchFile(path, platform.outputs.ceilings),
  );
  const { mint, wallet, symbol, model } = record;
  if (model.expires)
    remark(
      `warning: OpenRouter lists ${model.id} as expiring on ${model.expires}. A mind halts when its model is gone.`,
    );
  print(
    options,
    { mint, wallet, symbol, model: model.id, created: isNew, platform: platform.label },
    `${isNew ? 'Launched' : 'Already launched:'} ${oneLine(symbol)} on ${platform.label}.\n` +
      table([
        ['  mint', mint],
        ['  wallet', wallet],
        ['  model', `${model.id}, for life`],
      ]),
  );
}
