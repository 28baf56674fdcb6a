import { expect, test } from 'vitest';
import { program } from '../../../infra/cli/program.ts';
import { version } from '../../../package.json';
import { minds } from '../../support/command.ts';

const everyCommand = (command) =>
  command.commands.flatMap((child) => [child, ...everyCommand(child)]);

test('every command has help, with examples that use only its own options', () => {
  for (const command of everyCommand(program)) {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const [usage, examples] = help.split('Examples:');

    expect(examples, command.name()).toMatch(new RegExp(`minds .*${command.name()}`));
    for (const option of examples.match(/--[a-z-]+/g) ?? [])
      expect(usage, command.name()).toContain(option);
  }
});

test('--version gives the release', async () => {
  expect(await minds(['--version'])).toMatchObject({ code: 0, stdout: `${version}\n` });
});
