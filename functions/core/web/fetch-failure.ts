/** A reason in our own words, fit to show to a model. */
export class FetchFailure extends Error {}
