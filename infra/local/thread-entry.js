// Plain JavaScript, so that a new thread need not load the TypeScript stripper.
import { randomUUID } from 'node:crypto';
import { enableCompileCache, flushCompileCache } from 'node:module';
import { dirname } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';

const { moduleUrl, offsetMs, compileCache } = workerData;
const realNow = Date.now;
Date.now = () => realNow() + offsetMs[0];

if (compileCache) enableCompileCache(dirname(compileCache));
const { handler } = await import(moduleUrl);
// A thread is terminated, and would never write it.
flushCompileCache();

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
