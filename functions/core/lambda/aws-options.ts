import { SECOND_MS } from '../time.ts';

/** Left alone, the SDK waits on a silent connection until the function is killed. */
export const AWS_OPTIONS = {
  requestHandler: {
    connectionTimeout: 3 * SECOND_MS,
    requestTimeout: 10 * SECOND_MS,
    throwOnRequestTimeout: true,
  },
};
