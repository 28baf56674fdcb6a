import { serveStandIn } from '../../infra/local/openrouter/stand-in.ts';
import { startServer } from './http-server.ts';

export const plan = (text = 'Go ahead.') => ['publish', { steps: [{ kind: 'PLAN', text }] }];
export const pay = (amount, payee = 'ada', more = {}) => ['pay', { payee, amount, ...more }];
export const move = (action, amount, more = {}) => [
  action,
  {
    amount,
    ...(action === 'buy_back' && { tokens: 'keep' }),
    ...(action === 'pay' && { payee: 'ada' }),
    ...more,
  },
];
export const doNothing = ['do_nothing', {}];
export const finish = (decision = 'Nothing new.') => ['finish', { decision }];

/** As a mind's script, it leaves the answers to the stand-in's rules. */
export const STAND_IN = {};

let generations = 0;

/** A reply in OpenRouter's form. Arguments given as a string go out as they are. */
export function reply(request, calls, { cost = 0.001, body = {}, message = {} } = {}) {
  const id = `gen-test-${++generations}`;
  const tool_calls = calls.map(([name, values], index) => ({
    id: `call${request.messages.length}x${index}`,
    type: 'function',
    function: { name, arguments: typeof values === 'string' ? values : JSON.stringify(values) },
  }));
  const choice = {
    finish_reason: 'tool_calls',
    message: { role: 'assistant', content: null, tool_calls, ...message },
  };
  return {
    headers: { 'x-generation-id': id },
    body: { id, model: request.model, choices: [choice], usage: { cost }, ...body },
  };
}

/**
 * A scripted OpenRouter. A mind is known by its persona; its script gives tool calls or a whole
 * reply, and by default a tick ends at once.
 */
export async function startModel() {
  const model = {
    requests: [],
    workerRequests: [],
    worker: (request) => serveStandIn({ operation: 'chat/completions', input: request }),
    lookups: [],
    scripts: new Map(),
    costs: new Map(),
    endpoints: new Map(),
  };
  const server = await startServer(async ({ url, headers, body }, response) => {
    if (headers.authorization === 'Bearer sk-or-bad')
      return { status: 401, body: { error: { code: 401, message: 'User not found.' } } };
    if (url === '/key' && model.key) return { body: { data: model.key } };
    if (url !== '/chat/completions') {
      model.lookups.push(url);
      const total_cost = model.costs.get(url.replace('/generation?id=', ''));
      if (total_cost !== undefined) return { body: { data: { total_cost } } };
      const probed = /^\/models\/(.+)\/endpoints$/.exec(url)?.[1];
      if (!probed) return { status: 404, body: { error: { code: 404, message: 'Not Found' } } };
      return model.endpoints.get(probed) ?? { body: { data: { endpoints: [{}] } } };
    }
    const request = JSON.parse(body);
    if (
      !request.messages[0].content.includes('# Your persona') &&
      request.messages[0].role === 'system'
    ) {
      model.workerRequests.push(request);
      const answer = await model.worker(request, response);
      return Array.isArray(answer)
        ? reply(request, answer, { cost: request.model.endsWith(':free') ? 0 : 0.0002 })
        : answer;
    }
    if (request.tools[0].function.name === 'say') return model.trial(request);
    const zone = request.tools.some((tool) => tool.function.name === 'pay') ? 'commit' : 'research';
    const persona = request.messages[0].content.split('# Your persona\n')[1];
    const round = request.messages.filter(({ role }) => role === 'assistant').length;
    model.requests.push({ zone, persona, text: body, body: request, headers });
    if (model.scripts.get(persona) === STAND_IN)
      return serveStandIn({ operation: 'chat/completions', input: request });
    const scripted = await model.scripts.get(persona)?.[zone]?.(request, round, response);
    const answer = scripted ?? [zone === 'commit' ? doNothing : finish()];
    if (response.destroyed) return undefined;
    return Array.isArray(answer) ? reply(request, answer) : answer;
  });
  return Object.assign(model, server);
}
