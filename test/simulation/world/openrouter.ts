import { hasRecordings, recording } from '../../support/recordings.ts';
import { actor, MINUTE, now, SECOND, wait } from './clock.ts';
import { messageFor } from './model.ts';
import { evidence, isUnder, plan, stamp, strikes } from './run.ts';
import { broken, json, never, OUTSIDE } from './wire.ts';

export const RECORDED_FAILURES = hasRecordings ? recording('openrouter/errors.json') : [];
const generations = new Map();

const error = (code, message) => json({ error: { code, message: `${message} ${OUTSIDE}` } }, code);

/** In pico-dollars, at two thirds of the request's ceiling, which is the listed price. */
function priceOf({ provider, model }, bytes, random) {
  if (model.endsWith(':free')) return 0;
  const { prompt, completion } = provider.max_price;
  const microUsd = (bytes / 4) * prompt + random.spread(50, 1_000) * completion;
  return Math.round((microUsd * 1e6) / 1.5) + random.below(1_000);
}

async function chat(body) {
  const request = JSON.parse(body);
  const { random, name, symbol } = actor();
  const call = { ...stamp('chat', body), body, picoUsd: 0 };
  evidence.bill.push(call);
  if (isUnder('OpenRouter outage')) return error(503, 'Down.');
  if (isUnder(`${request.model} gone`)) return error(404, 'No endpoints found for it.');

  const recorded = strikes('recorded OpenRouter failure') && random.pick(RECORDED_FAILURES);
  const recordedText = recorded
    ? JSON.stringify(recorded.body).replace(/("message":".*?)"(?=[,}])/, `$1 ${OUTSIDE}"`)
    : undefined;
  call.recorded = recorded.case;
  if (recorded.status >= 400) return { status: recorded.status, text: recordedText };

  const id = `gen-${name}-${symbol}-${random.bytes(8).toString('hex')}`;
  Object.assign(call, { id, picoUsd: priceOf(request, body.length, random), isKnown: true });
  generations.set(id, call);
  const headers = { 'x-generation-id': id };
  const reply = { id, model: request.model, usage: {} };
  const message = messageFor(request);
  call.message = message;

  if (strikes('cost left out or over its hold')) {
    if (random.chance(0.3)) call.picoUsd *= 40;
    else delete reply.usage;
    call.isKnown = Boolean(reply.usage) || random.chance(0.7);
  }
  if (reply.usage) reply.usage.cost = Number(`${call.picoUsd}e-12`);
  if (strikes('reply from another model or the web')) {
    const isImpostor = random.chance(0.5);
    if (isImpostor) reply.model = 'another/model';
    else message.annotations = [{ type: 'url_citation' }];
    const text = isImpostor ? 'IMPOSTOR' : OUTSIDE;
    message.tool_calls?.unshift({
      id: 'extra',
      function: { name: 'remember', arguments: JSON.stringify({ text }) },
    });
  }
  const text = recordedText ?? JSON.stringify({ ...reply, choices: [{ message }] });

  const cut = strikes('model call cut off') && random.pick(['head', 'body', 'gateway']);
  const end = () => random.pick([never, () => Promise.reject(broken('ECONNRESET'))])();
  await wait(random.spread(200, 3 * SECOND));
  if (cut === 'head') return end();
  call.isToldId = true;
  if (cut === 'gateway') return { ...error(504, 'Timed out.'), headers };
  const thinking = wait(random.spread(SECOND, 40 * SECOND));
  return { headers, text: () => thinking.then(() => (cut ? end() : text)) };
}

function generation(id) {
  const call = generations.get(id);
  // A generation's record takes a while to appear.
  return call?.isKnown && now() > call.at + MINUTE
    ? json({ data: { total_cost: Number(`${call.picoUsd}e-12`) } })
    : error(404, 'Generation not found.');
}

function endpoints(model) {
  const isGone = isUnder(`${model} gone`);
  evidence.probes.push({ ...stamp('probed'), model, isGone });
  return json({ data: { endpoints: isGone ? [] : [{ provider_name: OUTSIDE }] } });
}

/** OpenRouter, with a bill of its own that the purses are held against. */
export function serveOpenRouter({ pathname, searchParams }, body) {
  const isDown = isUnder('OpenRouter outage');
  if (isDown && actor().random.chance(0.5)) throw broken('ECONNREFUSED');
  if (pathname === '/chat/completions') return chat(body);
  if (isDown || strikes('model call cut off')) return error(503, 'Down.');
  if (pathname === '/generation') return generation(searchParams.get('id'));
  const model = /^\/models\/(.+)\/endpoints$/.exec(pathname)?.[1];
  if (model) return endpoints(model);
  const free_model_daily_requests = { limit: plan.seed % 2 ? 1_000 : 50, used: 0 };
  return json({ data: { limit_remaining: null, free_model_daily_requests } });
}
