import { Command, InvalidArgumentError, Option } from 'commander';

// Each command loads its own code, so that help is instant and none pays for another's imports.

export const program = new Command('minds')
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

type Action = (options: never, ...values: never[]) => Promise<void>;

function command(
  parent: Command,
  usage: string,
  description: string,
  examples: string[],
  load: () => Promise<Action>,
): Command {
  return parent
    .command(usage)
    .description(description)
    .addHelpText('after', `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`)
    .action(async function (this: Command) {
      await (
        await load()
      )(this.optsWithGlobals() as never, ...(this.processedArgs as never[]));
    });
}

function group(name: string, description: string, example: string): Command {
  return program
    .command(name)
    .description(description)
    .addHelpText('after', `\nExamples:\n  ${example}`);
}

const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
const limit = wholeNumber(1, 10_000);

command(
  program,
  'dev',
  'Run the whole platform on this machine, with play money',
  [
    'minds dev',
    'minds dev --empty --manual --port 0',
    'OPENROUTER_API_KEY=sk-or-... minds dev --max-spend 0.25',
  ],
  async () => (await import('./commands/dev.ts')).dev,
)
  .option('--port <n>', 'the port on 127.0.0.1; 0 takes any free one', wholeNumber(0, 65_535), 4747)
  .option('--empty', 'launch no sample minds')
  .option('--manual', 'schedules do not fire')
  .option('--openrouter-url <url>', "a server of your own that speaks OpenRouter's API")
  .option(
    '--max-spend <usd>',
    'the most real money that this run may spend (default: $1.00 with OPENROUTER_API_KEY)',
  );

const sim = group('sim', 'Earn fees or move the clock on a local platform', 'minds sim fees OWL 2');
command(
  sim,
  'fees <mind> <sol>',
  'Earn trading fees, which the next wake finds',
  ['minds sim fees OWL 2.5'],
  async () => (await import('./commands/sim.ts')).fees,
);
command(
  sim,
  'graduate <mind>',
  'Move a token from its curve to a pool',
  ['minds sim graduate OWL'],
  async () => (await import('./commands/sim.ts')).graduate,
);

command(
  sim,
  'skip <duration>',
  'Move the clock, skipping the wakes on the way',
  ['minds sim skip 6h'],
  async () => (await import('./commands/sim.ts')).skip,
);
command(
  sim,
  'run <duration>',
  'Move the clock, firing every wake on the way',
  ['minds sim run 30d'],
  async () => (await import('./commands/sim.ts')).run,
);

command(
  program,
  'launch <file>',
  'Create a token and its mind from a YAML or JSON file; run it again to finish after a crash',
  ['minds launch examples/owl.yaml', 'minds launch owl.yaml --stack Tokenminds'],
  async () => (await import('./commands/launch.ts')).launch,
)
  .option('--yes', 'do not ask')
  .option('--dry-run', 'check and show it, and change nothing');

command(
  program,
  'wake <mind>',
  'Wake a mind now; it thinks only if a tick is due',
  ['minds wake OWL --wait'],
  async () => (await import('./commands/wake.ts')).wake,
).option('--wait', 'return when all that the wake started has ended');

command(
  program,
  'list',
  'List every mind',
  ['minds list', 'minds list --json'],
  async () => (await import('./commands/status.ts')).list,
);
command(
  program,
  'status <mind>',
  "Show a mind's state, its money and when it thinks next",
  ['minds status OWL'],
  async () => (await import('./commands/status.ts')).status,
);

command(
  program,
  'feed <mind>',
  'Show the steps that a mind has published, oldest first',
  ['minds feed OWL', 'minds feed OWL --last 2 --json'],
  async () => (await import('./commands/feed.ts')).feed,
).option('--last <n>', 'only the last n ticks and notices', limit);

command(
  program,
  'ledger <mind>',
  "Show a mind's entries, oldest first",
  ['minds ledger OWL --last 10', 'minds ledger OWL --csv > owl.csv'],
  async () => (await import('./commands/ledger.ts')).ledger,
)
  .option('--last <n>', 'only the last n entries', limit)
  .option('--csv', 'print CSV, one transfer a row');

command(
  program,
  'audit [mind]',
  'Replay the books and hold them against the chain; fails on any difference',
  ['minds audit', 'minds audit OWL'],
  async () => (await import('./commands/audit.ts')).audit,
);

command(
  program,
  'note <mind> <text>',
  'Write to a mind. The note is trusted and public, and brings a tick at the next wake',
  ['minds note OWL "Pay the illustrator 0.05 SOL for the banner."'],
  async () => (await import('./commands/note.ts')).note,
);

const memory = group('memory', 'See what a mind remembers', 'minds memory list OWL');
command(
  memory,
  'list <mind>',
  'List trusted and untrusted memories, with their sources',
  ['minds memory list OWL'],
  async () => (await import('./commands/memory.ts')).listMemory,
).option('--last <n>', 'only the last n memories', limit);

command(
  program,
  'pause [mind]',
  'Stop a mind from thinking and signing; its income is still booked',
  ['minds pause OWL', 'minds pause --all'],
  async () => (await import('./commands/pause.ts')).pause,
).option('--all', 'every mind');
command(
  program,
  'resume [mind]',
  'End a pause, and let a stalled mind try again at its next wake',
  ['minds resume OWL', 'minds resume --all'],
  async () => (await import('./commands/pause.ts')).resume,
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
  async () => (await import('./commands/limits.ts')).limits,
).option('--cancel', 'call off the loosening that is waiting');

command(
  program,
  'fund <mind> <usd>',
  "Give a mind's purse thinking money, which your OpenRouter credit pays for",
  ['minds fund OWL 5'],
  async () => (await import('./commands/fund.ts')).fund,
);

command(
  program,
  'wind-down <mind>',
  "Give a halted or paused mind's treasury away, for good, after three days in public",
  ['minds wind-down OWL', 'minds wind-down OWL --to burn'],
  async () => (await import('./commands/wind-down.ts')).windDown,
)
  .addOption(
    new Option('--to <where>', 'share it among the holders, or buy the token and burn it')
      .choices(['holders', 'burn'])
      .default('holders'),
  )
  .option('--cancel', 'call it off');

command(
  program,
  'doctor',
  'Check the chain set-up, and simulate a launch, a claim and a buy without sending them',
  ['minds doctor --stack Tokenminds', 'minds doctor --mint OWL'],
  async () => (await import('./commands/doctor.ts')).doctor,
).option('--mint <coin>', 'a mind, or any pump.fun coin, to try the claim and the buy on');

const catalog = group('catalog', 'See or rebuild the list of models', 'minds catalog list');
command(
  catalog,
  'list',
  'List the models that a mind can be launched on, cheapest first',
  ['minds catalog list', 'minds catalog list --catalog draft.json --json'],
  async () => (await import('./commands/catalog.ts')).listCatalog,
).option('--catalog <file>', 'read another snapshot');
command(
  catalog,
  'build',
  "Turn OpenRouter's model list into the snapshot, and print what changed",
  ['minds catalog build', 'minds catalog build --from models.json --out draft.json'],
  async () => (await import('./commands/catalog.ts')).buildCatalog,
)
  .option('--from <file>', 'a saved reply of GET /models (default: ask OpenRouter)')
  .option('--out <file>', 'where to write (default: the committed snapshot)');

const secrets = group(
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
  async () => (await import('./commands/secrets.ts')).setSecrets,
).option('--keeper-wallet <address>', "where the purse's share of income goes");
