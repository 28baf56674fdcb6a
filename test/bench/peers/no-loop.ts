import { readSecret } from '../../../functions/core/lambda/secrets.ts';
import { THREE_ROUNDS } from '../rounds.ts';

export async function keepersOpenRouter() {
  await readSecret('openrouter');
  return () => undefined;
}

/** The tools of the three calls, and their holds and charges, with no model and no client for one. */
export async function converse({ ask, tools, desk, opening }) {
  for (const [[name, input]] of THREE_ROUNDS()) {
    const call = await ask({ tools: [], messages: opening });
    desk.answers++;
    await call.charge('gen-none', 0.001);
    await tools.find(({ definition }) => definition.function.name === name).run(input, desk);
  }
  return { how: 'finished' };
}
