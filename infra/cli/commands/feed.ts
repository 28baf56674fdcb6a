import { unwrittenPauseNotice } from '../../../functions/core/mind/platform-pause.ts';
import { publishedFeed, type FeedItem } from '../../../functions/core/record/tick-record.ts';
import { asShown } from '../../../functions/core/record/withdrawal.ts';
import { findMind } from '../find-mind.ts';
import { printEach, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { revocationsOf } from '../provenance/derived.ts';
import { stepsAsJson, feedWords } from '../views/tick.ts';

export async function feed(
  options: GlobalOptions & { last?: number },
  name: string,
): Promise<void> {
  const { store, symbol } = await findMind(await connect(options), name);
  const revoked = await revocationsOf(store);
  const shown = (item: FeedItem): FeedItem =>
    'step' in item ? item : asShown(item, revoked(item.zone === 'commit'));
  async function* items(): AsyncGenerator<FeedItem> {
    const unwritten = await unwrittenPauseNotice(store);
    yield* publishedFeed(store, options);
    if (unwritten) yield unwritten;
  }
  await printEach(options, items(), {
    json: (item) => stepsAsJson(shown(item)),
    words: (item) => feedWords(symbol, shown(item)),
    none: 'It has published nothing yet.',
  });
}
