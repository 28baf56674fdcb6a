import { randomUUID } from 'node:crypto';
import { creditTransfers } from '../../../functions/core/books/credit.ts';
import { postEntry } from '../../../functions/core/books/ledger.ts';
import { formatUsd } from '../../../functions/core/money.ts';
import { withCredit } from '../../../functions/core/purse/pace.ts';
import { balanceOf } from '../../../functions/core/purse/purse.ts';
import { writePurseInPublic } from '../../../functions/core/record/vitals.ts';
import { isoTime } from '../../../functions/core/time.ts';
import { readIfAlive } from '../alive.ts';
import { findMind } from '../find-mind.ts';
import { readTypedUsd, typedUsd } from '../input/quantities.ts';
import { print, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { oneLine } from '../terminal.ts';

const giftSchema = typedUsd.refine(
  (amount) => amount > 0n && amount <= 10_000_000_000_000n,
  'must be over $0 and at most $10000',
);

export async function fund(options: GlobalOptions, name: string, usd: string): Promise<void> {
  const gift = readTypedUsd(giftSchema, usd, 'The gift');
  const platform = await connect(options);
  const { store, mint, symbol } = await findMind(platform, name);
  const at = platform.now();
  const key = `${isoTime(at)}/gift.${randomUUID()}`;

  const purse = await store.transact(async (transaction) => {
    const { terms, purse: before } = await readIfAlive(transaction, symbol, at);
    const after = withCredit(before, gift, terms.thinking, at);
    writePurseInPublic(transaction, 'keeper', after, at);
    postEntry(transaction, 'keeper', 'purse', {
      key,
      at,
      kind: 'gift',
      transfers: creditTransfers('keeper_gift', gift),
    });
    return after;
  });
  const [giftUsd, purseUsd] = [formatUsd(gift), formatUsd(balanceOf(purse))];
  print(
    options,
    { mint, giftUsd, purseUsd, platform: platform.label },
    `Gave ${oneLine(symbol)} $${giftUsd} on ${platform.label}, and its purse holds $${purseUsd}. Your OpenRouter credit pays for it.`,
  );
}
