import { generateText, isStepCount, jsonSchema, tool } from 'ai';

/** The loop of a tick, by the AI SDK. The tools, and the hold and charge of each call, are ours. */
export async function converse({ ask, tools, desk, opening: [system, ...messages] }) {
  let isLast = false;
  const toolSet = Object.fromEntries(
    tools.map(({ definition: { function: described }, run }) => [
      described.name,
      tool({
        description: described.description,
        inputSchema: jsonSchema(described.parameters),
        async execute(input) {
          const { text, next } = await run(input, desk);
          isLast ||= next === 'last';
          return text;
        },
      }),
    ]),
  );
  const definitions = tools.map(({ definition }) => definition);
  let call = await ask({ tools: definitions, messages: [system, ...messages] });

  await generateText({
    model: call.model,
    instructions: system.content,
    messages,
    tools: toolSet,
    maxRetries: 0,
    maxOutputTokens: 4_096,
    stopWhen: [isStepCount(8), () => isLast],
    async prepareStep(step) {
      if (step.stepNumber > 0)
        call = await ask({ tools: definitions, messages: [system, ...step.messages] });
    },
    async onStepEnd({ response, providerMetadata }) {
      desk.answers++;
      await call.charge(response.id, providerMetadata.openrouter.usage.cost);
    },
  });
  return { how: 'finished' };
}
