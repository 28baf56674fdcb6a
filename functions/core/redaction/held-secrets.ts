import { redactor } from './redact.ts';

const AWS_VARIABLES = ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY', 'AWS_SESSION_TOKEN'];

const held = new Set(AWS_VARIABLES.flatMap((name) => process.env[name] ?? []));
let redactHeld: ((text: string) => string) | undefined;

export function holdSecrets(values: readonly string[]): void {
  if (values.every((value) => held.has(value))) return;
  for (const value of values) held.add(value);
  redactHeld = undefined;
}

/** Removes every secret that this function has held. Call it before cutting a text, never after. */
export function redact(text: string): string {
  return (redactHeld ??= redactor([...held]))(text);
}

export function redactJson<Value>(value: Value): Value {
  return value === undefined ? value : JSON.parse(redact(JSON.stringify(value)));
}
