import { InvalidArgumentError, type Command } from 'commander';

// Each command loads its own code, so that help is instant and none pays for another's imports.

type Action = (options: never, ...values: never[]) => Promise<void>;

export function command(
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

export function group(
  parent: Command,
  name: string,
  description: string,
  example: string,
): Command {
  return parent
    .command(name)
    .description(description)
    .addHelpText('after', `\nExamples:\n  ${example}`);
}

export const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
export const limit = wholeNumber(1, 10_000);
