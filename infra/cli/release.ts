import * as z from 'zod';
import { OUTPUTS_FORMAT, outputsSchema, type Operations, type Outputs } from '../stack/outputs.ts';

// The command and the stack are upgraded apart, so either may be the newer.

export function readOutputs(output: unknown, label: string): Outputs {
  const format = z.object({ format: z.int() }).safeParse(output).data?.format ?? 1;
  if (format > OUTPUTS_FORMAT)
    throw new Error(
      `This \`minds\` command is older than ${label}. Use the release of tokenminds that deployed it.`,
    );
  const { data } = outputsSchema.safeParse(output);
  if (!data)
    throw new Error(`The Platform output of ${label} is not that of Tokenminds. Check its name.`);
  return data;
}

/** For the commands that need more than the first release's stack has. */
export function operationsOf({ outputs, label }: { outputs: Outputs; label: string }): Operations {
  if (!outputs.operations)
    throw new Error(
      `This \`minds\` command is newer than ${label}. Upgrade the stack with \`cdk deploy\`, or start \`minds dev\` again.`,
    );
  return outputs.operations;
}
