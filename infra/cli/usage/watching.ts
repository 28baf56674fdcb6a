import type { Command } from 'commander';
import { command, limit } from './define.ts';

export function addWatchingCommands(program: Command): void {
  command(
    program,
    'list',
    'List every mind',
    ['minds list', 'minds list --json'],
    async () => (await import('../commands/status.ts')).list,
  );

  command(
    program,
    'status <mind>',
    "Show a mind's state, its money and when it thinks next",
    ['minds status OWL'],
    async () => (await import('../commands/status.ts')).status,
  );

  command(
    program,
    'feed <mind>',
    'Show the steps that a mind has published, oldest first',
    ['minds feed OWL', 'minds feed OWL --last 2 --json'],
    async () => (await import('../commands/feed.ts')).feed,
  ).option('--last <n>', 'only the last n ticks and notices', limit);

  command(
    program,
    'ledger <mind>',
    "Show a mind's entries, oldest first",
    ['minds ledger OWL --last 10', 'minds ledger OWL --csv > owl.csv'],
    async () => (await import('../commands/ledger.ts')).ledger,
  )
    .option('--last <n>', 'only the last n entries', limit)
    .option('--csv', 'print CSV, one transfer a row');

  command(
    program,
    'audit [mind]',
    'Replay the books and hold them against the chain; fails on any difference',
    ['minds audit', 'minds audit OWL'],
    async () => (await import('../commands/audit.ts')).audit,
  );

  command(
    program,
    'verify <url> <mind>',
    "Hold a mind's public site against the chain, with no AWS access; fails on any mismatch",
    [
      'minds verify http://127.0.0.1:4747 OWL',
      'minds verify https://example.cloudfront.net MINT --rpc https://...',
    ],
    async () => (await import('../commands/verify.ts')).verify,
  ).option(
    '--rpc <url>',
    "a Solana RPC with full history (default: SOLANA_RPC_URL, or Solana's public one)",
  );

  command(
    program,
    'errands <mind> [id]',
    "List a mind's errands, or show one with its commands and their results",
    ['minds errands OWL --last 5', 'minds errands OWL E1'],
    async () => (await import('../commands/errand.ts')).errands,
  ).option('--last <n>', 'only the last n errands', limit);
}
