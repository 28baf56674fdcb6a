import { reply } from '../support/model.ts';
import { ONE_ROUND, SIX_ROUNDS, THREE_ROUNDS } from './rounds.ts';

export const roundOf = ({ messages }) => messages.filter(({ role }) => role === 'assistant').length;

/** A model that answers each round of a tick with the next list of tool calls. */
export const playing = (rounds) => (request) => {
  const usage = { prompt_tokens: 2_000, completion_tokens: 100, total_tokens: 2_100, cost: 0.001 };
  return { status: 200, ...reply(request, rounds()[roundOf(request)], { body: { usage } }) };
};

export const ONE_CALL = playing(ONE_ROUND);
export const THREE_CALLS = playing(THREE_ROUNDS);
export const SIX_CALLS = playing(SIX_ROUNDS);
