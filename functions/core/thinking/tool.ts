import * as z from 'zod';
import { trusted, type Trusted } from '../memory/trusted.ts';
import type { ToolDefinition } from '../openrouter/request.ts';
import type { Zone } from '../purse/purse.ts';

const MOST_ISSUES_SHOWN = 4;

/** What each kind of tick may do, and what it may be shown. */
interface Split {
  commit: { effect: 'speaks' | 'moves_money'; text: Trusted };
  research: { effect: 'speaks' | 'reads_outside'; text: string };
}
export type TextIn<InZone extends Zone> = Split[InZone]['text'];
type Effect = Split[Zone]['effect'];

export interface ToolResult<Text extends string> {
  text: Text;
  /**
   * `ok`: go on. `read`: the model has to see this, so the tick goes on whatever else the reply did.
   * `last`: end the tick, unless another call of this reply needs mending.
   * `mend`: the model should try again. `stop`: it did, and was refused again.
   */
  next: 'ok' | 'read' | 'last' | 'mend' | 'stop';
}

export interface Tool<Does extends Effect, Desk, Text extends string> {
  effect: Does;
  definition: ToolDefinition;
  run: (input: unknown, desk: Desk) => Promise<ToolResult<Text | Trusted>>;
}

export type ToolTable<InZone extends Zone, Desk> = readonly Tool<
  Split[InZone]['effect'],
  Desk,
  TextIn<InZone>
>[];

interface ToolSpec<Does extends Effect, Input, Desk, Text extends string> {
  name: string;
  effect: Does;
  description: string;
  input: z.ZodType<Input>;
  run: (input: Input, desk: Desk) => ToolResult<Text> | Promise<ToolResult<Text>>;
}

export function defineTool<Does extends Effect, Input, Desk, Text extends string>(
  spec: ToolSpec<Does, Input, Desk, Text>,
): Tool<Does, Desk, Text> {
  const { $schema: _, ...parameters } = z.toJSONSchema(spec.input, { io: 'input' });
  return {
    effect: spec.effect,
    definition: {
      type: 'function',
      function: { name: spec.name, description: spec.description, parameters },
    },
    async run(input, desk) {
      const parsed = spec.input.safeParse(input);
      if (parsed.success) return spec.run(parsed.data, desk);
      // zod's words about our schema and this tick's own arguments: nothing from outside.
      const issues = parsed.error.issues
        .slice(0, MOST_ISSUES_SHOWN)
        .map(({ path, message }) => `${path.join('.') || 'arguments'}: ${message}`)
        .join('; ') as Trusted;
      return {
        next: 'mend',
        text: trusted`Error: ${issues}. Nothing was done. Send this call again, mended.`,
      };
    },
  };
}
