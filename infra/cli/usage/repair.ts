import type { Command } from 'commander';
import { command, group } from './define.ts';

export function addRepairCommands(program: Command): void {
  const deadLetters = group(
    program,
    'dead-letters',
    'See or send again the jobs that failed every time',
    'minds dead-letters list',
  );

  command(
    deadLetters,
    'list',
    'List dead letters, and leave them where they are',
    ['minds dead-letters list'],
    async () => (await import('../commands/dead-letters.ts')).listDeadLetters,
  );

  command(
    deadLetters,
    'retry',
    'Send every dead letter back to its queue. Work that has ended is not done twice',
    ['minds dead-letters retry'],
    async () => (await import('../commands/dead-letters.ts')).retryDeadLetters,
  );

  command(
    program,
    'restore <time>',
    "Pause every mind, and put a stack's tables back as they were. It needs an administrator",
    ['minds restore 2027-01-31T14:05:00Z --stack Tokenminds'],
    async () => (await import('../commands/restore.ts')).restore,
  )
    .option('--registry', 'put back launch records, limits and revocations too')
    .option('--yes', 'do not ask');

  command(
    program,
    'reconcile [mind]',
    'After a restore, enter the moves that a wallet signed and its books lack, so that it can sign again',
    ['minds reconcile --all --dry-run', 'minds reconcile OWL'],
    async () => (await import('../commands/reconcile.ts')).reconcile,
  )
    .option('--all', 'every mind')
    .option('--dry-run', 'list them, and change nothing');
}
