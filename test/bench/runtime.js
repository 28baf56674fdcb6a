// What Lambda's runtime does: loads a bundle, and hands it one event at a time.
import { randomUUID } from 'node:crypto';

const { handler } = await import(process.argv[2]);
const loadMs = performance.now();

process.on('message', (message) => void invoke(message));

async function invoke({ event, timeoutMs }) {
  const deadline = Date.now() + timeoutMs;
  const result = await handler(event, {
    awsRequestId: randomUUID(),
    functionName: process.env.AWS_LAMBDA_FUNCTION_NAME,
    functionVersion: '$LATEST',
    memoryLimitInMB: process.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE,
    invokedFunctionArn: `arn:aws:lambda:us-east-1:000000000000:function:${process.env.AWS_LAMBDA_FUNCTION_NAME}`,
    getRemainingTimeInMillis: () => deadline - Date.now(),
  });
  const { userCPUTime, systemCPUTime } = process.resourceUsage();
  process.send({
    result,
    loadMs,
    cpuMs: (userCPUTime + systemCPUTime) / 1_000,
    residentMb: process.memoryUsage.rss() / 2 ** 20,
  });
}
