/** Why a mind cannot think just now. The codes are public: add to them, never rename one. */
export const STALLS = {
  outage: 'OpenRouter or the host of the model is not answering',
  rate_limited: 'OpenRouter is limiting requests',
  filtered: "no host of the model meets the price ceiling or the account's privacy settings",
  no_credit: "the keeper's OpenRouter account is out of credit or at its key's limit",
  bad_key: "the keeper's OpenRouter key is missing or was refused",
  request_refused: 'the request was refused, by moderation or for its size or form',
  model_missing: 'OpenRouter says that the model is gone, and that is not confirmed',
  wrong_model: 'a reply came from another model and was discarded',
  web_search: 'a COMMIT reply showed a web search and was discarded',
  costs_unknown: 'its money is held for calls whose cost is not known yet',
  day_ceiling: "it has reached the day's ceiling on thinking",
  tick_ceiling: "one call to its model could cost more than a tick's ceiling",
  no_answer: 'its model twice gave a reply with no usable tool call',
  interrupted: 'its tick was interrupted until no call was left',
} as const;
export type StallReason = keyof typeof STALLS;
