import { publishedTicks } from '../../../functions/core/record/tick-record.ts';
import { findMind } from '../find-mind.ts';
import { printEach, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { stepsAsJson, tickWords } from '../views/tick.ts';

export async function feed(
  options: GlobalOptions & { last?: number },
  name: string,
): Promise<void> {
  const { store, symbol } = await findMind(await connect(options), name);
  await printEach(options, publishedTicks(store, options.last), {
    json: stepsAsJson,
    words: (tick) => tickWords(symbol, tick),
    none: 'It has published nothing yet.',
  });
}
