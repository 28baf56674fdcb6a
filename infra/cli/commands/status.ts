import { withBatchedReads } from '../aws/batched-reads.ts';
import { allMinds, findMind, forEachMind } from '../find-mind.ts';
import { print, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { oneLine, table } from '../terminal.ts';
import { readStatus, statusWords } from '../views/status.ts';

export async function status(options: GlobalOptions, name: string): Promise<void> {
  const platform = await connect(options);
  const found = await readStatus((await findMind(platform, name)).store, platform.now());
  print(options, { ...found, standIn: platform.standIn }, statusWords(found));
}

export async function list(options: GlobalOptions): Promise<void> {
  const platform = withBatchedReads(await connect(options));
  const all = await forEachMind(await allMinds(platform), ({ store }) =>
    readStatus(store, platform.now()),
  );
  const rows = all.map((each) => [
    oneLine(each.symbol),
    each.state,
    `$${each.purseUsd}`,
    `${each.treasurySol} SOL`,
    each.model,
    each.mint,
  ]);
  print(
    options,
    all.map((each) => ({ ...each, standIn: platform.standIn })),
    all.length > 0
      ? table([['SYMBOL', 'STATE', 'PURSE', 'TREASURY', 'MODEL', 'MINT'], ...rows])
      : `There is no mind on ${platform.label}. \`minds launch FILE\` makes one.`,
  );
}
