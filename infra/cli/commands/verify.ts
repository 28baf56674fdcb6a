import { connectRpc } from '../../../functions/core/chain/connect.ts';
import { counted } from '../../../functions/core/counted.ts';
import { print, type GlobalOptions } from '../output.ts';
import { startProgress } from '../progress.ts';
import { oneLine } from '../terminal.ts';
import { openPublicRecord } from '../verify/public-record.ts';
import { verifyMind, type Verdict } from '../verify/verify.ts';

const PUBLIC_RPC_URL = 'https://api.mainnet-beta.solana.com';
const MOST_MISMATCHES_SHOWN = 50;

function originOf(typed: string): URL {
  const isLoopback = /^(127\.0\.0\.1|localhost)\b/i.test(typed);
  const url = URL.parse(
    typed.includes('://') ? typed : `${isLoopback ? 'http' : 'https'}://${typed}`,
  );
  if (url && /^https?:$/.test(url.protocol)) return new URL(url.origin);
  throw new Error("Give the site's address first, as in `minds verify https://example.com OWL`.");
}

/** Never from a site elsewhere, which could then vouch for itself. A local platform has the only copy of its chain. */
export function rpcUrlFor(site: URL, given: string | undefined, usual: string | undefined): string {
  const isLocal = ['127.0.0.1', 'localhost'].includes(site.hostname);
  const url = given ?? (isLocal ? `${site.origin}/rpc` : usual?.trim() || PUBLIC_RPC_URL);
  if (/^https?:$/.test(URL.parse(url)?.protocol ?? '')) return url;
  throw new Error('The Solana RPC address must start with https://.');
}

export async function verify(
  options: GlobalOptions & { rpc?: string },
  typedUrl: string,
  name: string,
): Promise<void> {
  const site = originOf(typedUrl.trim());
  const rpcUrl = rpcUrlFor(site, options.rpc, process.env.SOLANA_RPC_URL);
  let verdict: Verdict;
  {
    using progress = startProgress('Reading the chain');
    const record = openPublicRecord(site.origin, name.trim());
    verdict = await verifyMind(record, connectRpc(rpcUrl), (text) => progress.show(text));
  }
  print(options, verdict, verdictWords(verdict, site.host, new URL(rpcUrl).host));
  if (!verdict.ok) process.exitCode = 1;
}

function verdictWords(verdict: Verdict, site: string, rpc: string): string {
  const { ok, symbol, mint, wallet, mismatches, booksSol, chainSol, unbookedSol, keeperWallets } =
    verdict;
  const more = mismatches.length - MOST_MISMATCHES_SHOWN;
  const lines = [
    `${ok ? 'ok' : 'FAILED'}: ${symbol} (${mint}) on ${site}, against the chain at ${rpc}`,
    `  The wallet ${wallet} ${verdict.isCreator ? "is the token's creator, so its fees go there" : "is not the token's creator, so no fees are bound to go there"}.`,
    `  It signed or paid for ${counted(verdict.outflows, 'transaction')} of ${verdict.transactions}${ok ? `: all are among ${counted(verdict.decisions, 'published decision')} and the platform's stated moves` : ''}.`,
    `  ${counted(verdict.entries, 'entry', 'entries')}, books ${booksSol} SOL, chain ${chainSol} SOL${Number(unbookedSol) > 0 ? `; ${unbookedSol} SOL of income waits for the next wake` : ''}.`,
    `  The keeper has been paid ${verdict.paidToKeeperSol} SOL for its thinking${keeperWallets.length > 0 ? `, at ${keeperWallets.join(' and ')}` : ''}.`,
    ...(ok ? [] : ['What does not match (a move of the last minute may not be published yet):']),
    ...mismatches.slice(0, MOST_MISMATCHES_SHOWN).map((mismatch) => `  - ${mismatch}`),
    ...(more > 0 ? [`  and ${more} more, which --json lists.`] : []),
  ];
  return lines.map(oneLine).join('\n');
}
