import { CommanderError } from 'commander';
import { explain } from './failure.ts';
import { asJson } from './output.ts';
import { useOwnCatalog } from './own-catalog.ts';
import { program } from './program.ts';
import { forTerminal } from './terminal.ts';

// As in `minds ledger MIND | head`.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

useOwnCatalog();

try {
  await program.parseAsync();
} catch (error) {
  // Commander has printed its own.
  const isUsage = error instanceof CommanderError;
  if (!isUsage) console.error(forTerminal(`error: ${explain(error)}`));
  process.exitCode = isUsage ? error.exitCode : 1;
  if (process.exitCode !== 0 && process.argv.includes('--json'))
    console.log(asJson({ error: explain(error) }));
}
