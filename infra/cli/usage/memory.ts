import { Option, type Command } from 'commander';
import { command, group, limit } from './define.ts';

export function addMemoryCommands(program: Command): void {
  const memory = group(
    program,
    'memory',
    'See what a mind remembers and why, or revoke a source',
    'minds memory list OWL',
  );
  command(
    memory,
    'list <mind>',
    'List live memories, with their trust and sources',
    ['minds memory list OWL', 'minds memory list OWL --source example.com --words "token price"'],
    async () => (await import('../commands/memory.ts')).listMemory,
  )
    .option('--source <source>', 'only those that derive from it')
    .addOption(new Option('--trusted', "only COMMIT's").conflicts('untrusted'))
    .option('--untrusted', "only RESEARCH's and reports")
    .option('--words <words>', 'only those with all these words')
    .option('--all', 'revoked, corrected and forgotten ones too')
    .option('--last <n>', 'only the last n', limit);

  command(
    memory,
    'why <id>',
    'Draw the path from a memory, or genome:ID, diary:ID, inbox:ID, tick:ID, errand:ID, note:N or file:PATH, back to its sources',
    ['minds memory why R3.1 --mind OWL'],
    async () => (await import('../commands/why.ts')).why,
  ).option('--mind <mind>', 'needed when several minds have that id');

  command(
    memory,
    'revoke <source>',
    'Distrust all that derives from a page, a site, a worker model or a note',
    [
      'minds memory revoke example.com --dry-run',
      'minds memory revoke https://example.com/post',
      'minds memory revoke note:3 --mind OWL',
    ],
    async () => (await import('../commands/revoke.ts')).revoke,
  )
    .option('--mind <mind>', 'one mind, and not all')
    .option('--dry-run', 'show what would go, and change nothing');

  command(
    memory,
    'restore <source>',
    "Undo a revocation, the mind's own too",
    ['minds memory restore example.com --mind OWL'],
    async () => (await import('../commands/revoke.ts')).restore,
  ).option('--mind <mind>', 'one mind, and not all');

  command(
    program,
    'inbox <mind>',
    'Read what a mind has written to you, and orders that its workers found. All of it is untrusted',
    ['minds inbox OWL'],
    async () => (await import('../commands/writings.ts')).inbox,
  ).option('--last <n>', 'only the last n', limit);

  command(
    program,
    'diary <mind>',
    "Read a mind's diary",
    ['minds diary OWL --last 3'],
    async () => (await import('../commands/writings.ts')).diary,
  ).option('--last <n>', 'only the last n', limit);

  command(
    program,
    'genome <mind>',
    "Show each revision of a mind's standing instructions, with its diff and reason",
    ['minds genome OWL'],
    async () => (await import('../commands/writings.ts')).genome,
  ).option('--last <n>', 'only the last n', limit);
}
