/** One request to a service that runs here. */
export interface Call<Input = unknown> {
  /** A function's name, or `keeper`. Empty for the chain and OpenRouter, whose callers do not sign. */
  caller: string;
  service: string;
  operation: string;
  input: Input;
  /** The caller's own, when it asks OpenRouter about a key that may not be stored yet. */
  authorization?: string;
}

export interface Answer {
  status: number;
  /** A string goes out as it is, and anything else as JSON. */
  body: unknown;
  headers?: Record<string, string>;
}

export type Service = (call: Call<never>) => Promise<Answer>;

/** Sits between every caller and every service. Tests use it to check IAM and to inject faults. */
export type Intercept = (call: Call, proceed: () => Promise<Answer>) => Promise<Answer>;

/** The connection is cut, and the caller cannot tell what became of its request. */
export const NO_ANSWER: Answer = { status: 0, body: '' };

export const ok = (body: unknown = {}): Answer => ({ status: 200, body });

export function awsError(
  type: string,
  message: string,
  status = 400,
  details: object = {},
): Answer {
  return {
    status,
    headers: { 'x-amzn-errortype': type },
    body: { __type: type, message, ...details },
  };
}

export const unsupported = ({ service, operation }: Call): Answer =>
  awsError('UnknownOperationException', `The local platform has no ${service} ${operation}.`);
