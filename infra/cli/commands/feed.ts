import { publishedFeed } from '../../../functions/core/record/tick-record.ts';
import { findMind } from '../find-mind.ts';
import { printEach, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { stepsAsJson, feedWords } from '../views/tick.ts';

export async function feed(
  options: GlobalOptions & { last?: number },
  name: string,
): Promise<void> {
  const { store, symbol } = await findMind(await connect(options), name);
  await printEach(options, publishedFeed(store, options), {
    json: stepsAsJson,
    words: (item) => feedWords(symbol, item),
    none: 'It has published nothing yet.',
  });
}
