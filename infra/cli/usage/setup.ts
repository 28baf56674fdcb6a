import type { Command } from 'commander';
import { command, group } from './define.ts';
import { addRepairCommands } from './repair.ts';

export function addSetupCommands(program: Command): void {
  command(
    program,
    'doctor',
    'Check secrets, credit, quota, alarms, the chain, schedules and the catalog, and say how to mend each',
    ['minds doctor --stack Tokenminds', 'minds doctor --mint OWL'],
    async () => (await import('../commands/doctor.ts')).doctor,
  ).option('--mint <coin>', 'a mind, or any pump.fun coin, to try the claim and the buy on');

  const catalog = group(
    program,
    'catalog',
    'See or rebuild the list of models',
    'minds catalog list',
  );

  command(
    catalog,
    'list',
    'List the models that a mind can be launched on, cheapest first',
    ['minds catalog list', 'minds catalog list --catalog draft.json --json'],
    async () => (await import('../commands/catalog.ts')).listCatalog,
  ).option('--catalog <file>', 'read another snapshot');

  command(
    catalog,
    'build',
    "Turn OpenRouter's model list into the snapshot, and print what changed",
    ['minds catalog build', 'minds catalog build --from models.json --out draft.json'],
    async () => (await import('../commands/catalog.ts')).buildCatalog,
  )
    .option('--from <file>', 'a saved reply of GET /models (default: ask OpenRouter)')
    .option('--out <file>', 'where to write (default: the committed snapshot)');

  const secrets = group(
    program,
    'secrets',
    "Set the platform's secrets",
    'minds secrets set --stack Tokenminds',
  );

  command(
    secrets,
    'set',
    'Store OPENROUTER_API_KEY and SOLANA_RPC_URL from the environment, or ask for them',
    [
      'minds secrets set --stack Tokenminds',
      'SOLANA_RPC_URL=https://... minds secrets set --keeper-wallet ADDRESS --stack Tokenminds',
    ],
    async () => (await import('../commands/secrets.ts')).setSecrets,
  )
    .option('--keeper-wallet <address>', "where the purse's share of income goes")
    .option('--alarm-email <address>', 'where alarms go')
    .option(
      '--search <service>',
      "brave or tavily (with SEARCH_API_KEY), a SearXNG instance's address, or none",
    )
    .option('--search-url <url>', 'another endpoint for brave or tavily');

  addRepairCommands(program);
}
