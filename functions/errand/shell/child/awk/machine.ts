import type { Pattern } from '../text/pattern.ts';
import type { Input } from './input.ts';
import type { State } from './state.ts';
import type { Expression, Place } from './syntax.ts';
import type { Value } from './values.ts';

/** A place whose index has been worked out, once. */
export interface Reference {
  get(): Value;
  set(value: Value): void;
}

/** What a built-in function can ask of the evaluator. */
export interface Machine {
  state: State;
  input: Input;
  evaluate(expression: Expression): Value;
  reference(place: Place): Reference;
  pattern(expression: Expression): Pattern;
}
