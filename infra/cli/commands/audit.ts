import { counted } from '../../../functions/core/counted.ts';
import { auditMind, type Audit } from '../audit/audit.ts';
import { creditOf, creditWords } from '../audit/credit.ts';
import { withBatchedReads } from '../aws/batched-reads.ts';
import { chainOf } from '../chain.ts';
import { allMinds, findMind, forEachMind } from '../find-mind.ts';
import { print, remark, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { oneLine } from '../terminal.ts';

export async function audit(options: GlobalOptions, name: string | undefined): Promise<void> {
  const platform = withBatchedReads(await connect(options));
  const minds = name === undefined ? await allMinds(platform) : [await findMind(platform, name)];
  const rpc = await chainOf(platform);
  const audits = await forEachMind(minds, ({ store }) => auditMind(store, rpc));
  const ok = audits.every((each) => each.ok);
  const credit = await creditOf(platform, name === undefined ? minds : await allMinds(platform));
  const lines = [...audits.map(auditWords), creditWords(credit)];
  print(options, { ok, minds: audits, ...credit }, lines.join('\n'));
  if (ok) return;
  remark(
    'error: the books differ. Pause each mind named above, and compare `minds ledger` with its wallet on the chain.',
  );
  process.exitCode = 1;
}

function auditWords({
  symbol,
  ok,
  entries,
  booksSol,
  chainSol,
  unbookedSol,
  booksTokens,
  chainTokens,
  waitingFeesSol,
  movesInFlight,
  differences,
}: Audit): string {
  const remarks = [
    Number(booksTokens) + Number(chainTokens) > 0 &&
      `books ${booksTokens} tokens, chain ${chainTokens}`,
    Number(waitingFeesSol) > 0 && `${waitingFeesSol} SOL of fees unclaimed`,
    Number(unbookedSol) > 0 && `${unbookedSol} SOL of income waits for the next wake`,
    movesInFlight > 0 && `${counted(movesInFlight, 'move')} in flight`,
  ].filter(Boolean);
  const summary = [
    `${counted(entries, 'entry', 'entries')}, books ${booksSol} SOL, chain ${chainSol} SOL`,
    ...remarks,
  ].join('; ');
  return [
    `${ok ? 'ok    ' : 'FAILED'} ${oneLine(symbol)}: ${summary}`,
    ...differences.map((each) => `         ${each}`),
  ].join('\n');
}
