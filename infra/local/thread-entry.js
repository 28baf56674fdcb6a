// Plain JavaScript, so that a new thread need not load the TypeScript stripper.
import { randomUUID } from 'node:crypto';
import { parentPort, workerData } from 'node:worker_threads';

const { moduleUrl, offsetMs } = workerData;
const realNow = Date.now;
Date.now = () => realNow() + offsetMs[0];

const { handler } = await import(moduleUrl);

parentPort.on('message', (message) => void invoke(message));

async function invoke({ event, timeoutMs }) {
  const deadline = realNow() + timeoutMs;
  const context = {
    awsRequestId: randomUUID(),
    functionName: process.env.AWS_LAMBDA_FUNCTION_NAME,
    getRemainingTimeInMillis: () => deadline - realNow(),
  };
  try {
    parentPort.postMessage({ result: await handler(event, context) });
  } catch (error) {
    parentPort.postMessage({ error: String(error?.message ?? error) });
  }
}
