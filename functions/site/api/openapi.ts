import * as z from 'zod';
import { querySchema } from '../query.ts';
import { ROUTES, type Route } from './routes.ts';
import { errorSchema } from './schemas.ts';

const MIND_PARAMETER = {
  name: 'mind',
  in: 'path',
  required: true,
  description: 'A mint address, or a symbol that only one mind has',
  schema: { type: 'string' },
};

function jsonSchema(schema: z.ZodType): object {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

const reply = (description: string, schema: z.ZodType): object => ({
  description,
  content: { 'application/json': { schema: jsonSchema(schema) } },
});

function operation({ path, summary, takes, schema }: Route): object {
  return {
    summary,
    parameters: [
      ...(path.includes('{mind}') ? [MIND_PARAMETER] : []),
      ...takes.map((name) => ({ name, in: 'query', schema: jsonSchema(querySchema.shape[name]) })),
    ],
    responses: { 200: reply(summary, schema), default: reply('Why not', errorSchema) },
  };
}

export function openApiDocument(): object {
  return {
    openapi: '3.1.0',
    info: {
      title: 'Tokenminds',
      version: '1',
      description: 'The public record of every mind. It is read-only and needs no key.',
    },
    servers: [{ url: '/api' }],
    paths: Object.fromEntries(ROUTES.map((each) => [each.path, { get: operation(each) }])),
  };
}
