import { SQSClient } from '@aws-sdk/client-sqs';
import type { Platform } from '../platform.ts';

/** Left alone, the client goes to the host in a queue's URL, even when AWS_ENDPOINT_URL names another. */
export const sqsOf = ({ aws }: Platform): SQSClient =>
  new SQSClient({ ...aws, useQueueUrlAsEndpoint: false });
