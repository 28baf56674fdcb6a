import { InvalidArgumentError, type Command } from 'commander';
import { command, group, wholeNumber } from './define.ts';

function addHost(text: string, hosts: string[] = []): string[] {
  if (!/^(\[[\da-f:]+\]|[\w.-]+):\d{1,5}$/i.test(text))
    throw new InvalidArgumentError('Give a host and a port, as in 127.0.0.1:8080.');
  return [...hosts, text.toLowerCase()];
}

export function addLocalCommands(program: Command): void {
  command(
    program,
    'dev',
    'Run the whole platform on this machine, with play money',
    [
      'minds dev',
      'minds dev --empty --manual --port 0',
      'OPENROUTER_API_KEY=sk-or-... minds dev --max-spend 0.25',
    ],
    async () => (await import('../commands/dev.ts')).dev,
  )
    .option(
      '--port <n>',
      'the port on 127.0.0.1; 0 takes any free one',
      wholeNumber(0, 65_535),
      4747,
    )
    .option(
      '--allow-host <host:port>',
      'let errands fetch from a server of your own; may be repeated',
      addHost,
    )
    .option('--empty', 'launch no sample minds')
    .option('--manual', 'schedules do not fire')
    .option('--openrouter-url <url>', "a server of your own that speaks OpenRouter's API")
    .option(
      '--max-spend <usd>',
      'the most real money that this run may spend (default: $1.00 with OPENROUTER_API_KEY)',
    );

  const sim = group(
    program,
    'sim',
    'Earn fees or move the clock on a local platform',
    'minds sim fees OWL 2',
  );

  command(
    sim,
    'fees <mind> <sol>',
    'Earn trading fees, which the next wake finds',
    ['minds sim fees OWL 2.5'],
    async () => (await import('../commands/sim.ts')).fees,
  );

  command(
    sim,
    'graduate <mind>',
    'Move a token from its curve to a pool',
    ['minds sim graduate OWL'],
    async () => (await import('../commands/sim.ts')).graduate,
  );

  command(
    sim,
    'skip <duration>',
    'Move the clock, skipping the wakes on the way',
    ['minds sim skip 6h'],
    async () => (await import('../commands/sim.ts')).skip,
  );

  command(
    sim,
    'run <duration>',
    'Move the clock, firing every wake on the way',
    ['minds sim run 30d'],
    async () => (await import('../commands/sim.ts')).run,
  );
}
