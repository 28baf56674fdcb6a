import * as z from 'zod';
import { trusted } from '../memory/trusted.ts';
import { ownKindSchema, type Step } from '../record/step.ts';
import type { Desk } from './desk.ts';
import { FACT_IDS } from './facts.ts';
import { defineTool } from './tool.ts';

const MOST_STEP_CHARACTERS = 600;
const MOST_STEPS_A_CALL = 10;
const MOST_STEPS_A_TICK = 40;

export const wordsSchema = (mostCharacters = MOST_STEP_CHARACTERS): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .max(mostCharacters)
    .overwrite((text) => text.toWellFormed());

export const publish = defineTool({
  name: 'publish',
  effect: 'speaks',
  description:
    'Publish steps of your thinking to the holders: first the facts you cite, then your own steps.',
  input: z.object({
    observations: z
      .array(z.enum(FACT_IDS))
      .max(FACT_IDS.length)
      .optional()
      .describe('Ids of the facts that matter'),
    steps: z.array(z.object({ kind: ownKindSchema, text: wordsSchema() })).max(MOST_STEPS_A_CALL),
  }),
  run({ observations = [], steps }, desk: Desk) {
    const facts = observations.flatMap((id) => desk.facts[id] ?? []);
    const asked = facts.map((text): Step => ({ kind: 'OBSERVATION', by: 'platform', text }));
    asked.push(...steps.map((step): Step => ({ ...step, by: 'model' })));
    if (desk.steps.length + asked.length > MOST_STEPS_A_TICK) {
      return {
        next: 'mend',
        text: trusted`Error: a tick has at most ${MOST_STEPS_A_TICK} steps. End it.`,
      };
    }
    for (const step of asked) {
      if (!desk.steps.some(({ kind, text }) => kind === step.kind && text === step.text))
        desk.steps.push(step);
    }
    return {
      next: 'ok',
      text:
        facts.length < observations.length
          ? trusted`Published, less the facts that you were not given.`
          : trusted`Published.`,
    };
  },
});
