import { createRequire } from 'node:module';
import { Command } from 'commander';
import { addKeepingCommands } from './usage/keeping.ts';
import { addLocalCommands } from './usage/local.ts';
import { addMemoryCommands } from './usage/memory.ts';
import { addSetupCommands } from './usage/setup.ts';
import { addWatchingCommands } from './usage/watching.ts';

const { version } = createRequire(import.meta.url)('tokenminds/package.json') as {
  version: string;
};

export const program = new Command('minds')
  .version(version)
  .description('One autonomous mind for each Solana token, paid for by its own fees.')
  .option('--json', 'print one JSON value')
  .option('--data <dir>', 'the folder of a running `minds dev` (default: .minds)')
  .option('--stack <name>', 'a deployed stack (also MINDS_STACK)')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help for usage and examples.')
  .addHelpText(
    'after',
    '\nA <mind> is a mint address, or a symbol that only one mind has.\n\nExamples:\n  minds dev\n  minds feed OWL',
  )
  .exitOverride();

addLocalCommands(program);
addKeepingCommands(program);
addWatchingCommands(program);
addMemoryCommands(program);
addSetupCommands(program);
