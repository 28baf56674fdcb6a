import * as z from 'zod';

/** The three functions that run errands, each with its own queue and role. */
export const WORKERS = ['read', 'browse', 'write'] as const;
export type Worker = (typeof WORKERS)[number];

/** A `child` has no tools: a prompt in, words out. */
export const errandModeSchema = z.enum([...WORKERS, 'child']);
export type ErrandMode = z.infer<typeof errandModeSchema>;

/** A child runs under the role that can read no file. */
export const workerOf = (mode: ErrandMode): Worker => (mode === 'child' ? 'browse' : mode);

/** Why an errand is put off. */
export const WAITS = {
  quota: "the account's free quota is spent",
  share: 'its mind has used its share of the free quota',
  models: 'the free models are failing',
  stopped: 'its mind is stopped',
} as const;
export type WaitReason = keyof typeof WAITS;
