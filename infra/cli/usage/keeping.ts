import { Option, type Command } from 'commander';
import { command } from './define.ts';

export function addKeepingCommands(program: Command): void {
  command(
    program,
    'init [file]',
    'Write a commented launch file (default: mind.yaml); it never replaces a file',
    ['minds init', 'minds init heron.yaml'],
    async () => (await import('../commands/init.ts')).init,
  );

  command(
    program,
    'launch <file>',
    'Create a token and its mind from a YAML or JSON file; run it again to finish after a crash',
    ['minds launch mind.yaml', 'minds launch mind.yaml --stack Tokenminds'],
    async () => (await import('../commands/launch.ts')).launch,
  )
    .option('--yes', 'do not ask')
    .option('--dry-run', 'check and show it, and change nothing');

  command(
    program,
    'wake <mind>',
    'Wake a mind now; it thinks only if a tick is due',
    ['minds wake OWL --wait'],
    async () => (await import('../commands/wake.ts')).wake,
  ).option('--wait', 'return when all that the wake started has ended');

  command(
    program,
    'note <mind> <text>',
    'Write to a mind. The note is trusted and public, and brings a tick at the next wake',
    ['minds note OWL "Pay the illustrator 0.05 SOL for the banner."'],
    async () => (await import('../commands/note.ts')).note,
  ).option(
    '--reply-to <id>',
    'the proposal in the inbox that it answers; revoking its source then revokes the note',
  );

  command(
    program,
    'pause [mind]',
    'Stop a mind from thinking and signing; its income is still booked',
    ['minds pause OWL', 'minds pause --all'],
    async () => (await import('../commands/pause.ts')).pause,
  ).option('--all', 'every mind');

  command(
    program,
    'resume [mind]',
    'End a pause, and let a stalled mind try again at its next wake',
    ['minds resume OWL', 'minds resume --all'],
    async () => (await import('../commands/pause.ts')).resume,
  ).option('--all', 'every mind');

  command(
    program,
    'limits <mind> [changes...]',
    "Show or change a mind's limits. Tightening holds at once; loosening waits a day, in public",
    [
      'minds limits OWL',
      'minds limits OWL move=5% buy_back=off',
      'minds limits OWL payee.ada=ADDRESS payee.bob=none',
    ],
    async () => (await import('../commands/limits.ts')).limits,
  ).option('--cancel', 'call off the loosening that is waiting');

  command(
    program,
    'fund <mind> <usd>',
    "Give a mind's purse thinking money, which your OpenRouter credit pays for",
    ['minds fund OWL 5'],
    async () => (await import('../commands/fund.ts')).fund,
  );

  command(
    program,
    'wind-down <mind>',
    "Give a halted or paused mind's treasury away, for good, after three days in public",
    ['minds wind-down OWL', 'minds wind-down OWL --to burn'],
    async () => (await import('../commands/wind-down.ts')).windDown,
  )
    .addOption(
      new Option('--to <where>', 'share it among the holders, or buy the token and burn it')
        .choices(['holders', 'burn'])
        .default('holders'),
    )
    .option('--cancel', 'call it off');

  command(
    program,
    'errand <mind> <question>',
    'Send a question to a worker on a free model; its report reaches the next RESEARCH tick',
    [
      'minds errand OWL "What have my ticks cost?" --wait',
      'minds errand OWL "What does https://example.com/pricing charge?" --mode browse',
    ],
    async () => (await import('../commands/errand.ts')).errand,
  )
    .addOption(
      new Option(
        '--mode <mode>',
        'read: a shell over its files; browse: the web; write: both, and it may change the workspace; child: no tools',
      )
        .choices(['read', 'browse', 'write', 'child'])
        .default('read'),
    )
    .option('--budget <usd>', 'what it may spend on a paid model if no free one can run', '0')
    .option('--wait', 'return with the report');
}
