import * as z from 'zod';
import { WORKERS } from '../../functions/core/errands/modes.ts';
import { QUEUES } from '../../functions/core/lambda/environment.ts';
import { TABLES } from '../../functions/core/store/shelf.ts';

/** The most that a launch file may ask for. */
export const ceilingsSchema = z.object({
  purseSharePercent: z.number(),
  tickCalls: z.int(),
  tickUsd: z.number(),
  dayUsd: z.number(),
  movePercent: z.number(),
  dayPercent: z.number(),
  payWeekPercent: z.number(),
  slippagePercent: z.number(),
  movesPerTick: z.int(),
});
export type Ceilings = z.infer<typeof ceilingsSchema>;

export const DEFAULT_CEILINGS: Ceilings = {
  purseSharePercent: 50,
  tickCalls: 16,
  tickUsd: 1,
  dayUsd: 20,
  movePercent: 25,
  dayPercent: 50,
  payWeekPercent: 25,
  slippagePercent: 10,
  movesPerTick: 5,
};

const operationsSchema = z.object({
  alarmTopicArn: z.string(),
  queues: z.record(z.enum(QUEUES), z.object({ url: z.string(), deadLettersUrl: z.string() })),
  jobConcurrency: z.int(),
  wakeConcurrency: z.int().optional(),
  catalogDate: z.string().optional(),
});
export type Operations = z.infer<typeof operationsSchema>;

/** Raise it when the command of an earlier release would misread this stack, or drop a field that it stores. */
export const OUTPUTS_FORMAT = 2;

/** The output that holds all that the `minds` command needs to find. */
export const PLATFORM_OUTPUT = 'Platform';
export const outputsSchema = z.object({
  format: z.int().default(1),
  tables: z.record(z.enum(TABLES), z.string()),
  secrets: z.object({ openrouter: z.string(), chain: z.string(), search: z.string() }),
  errandQueues: z.record(z.enum(WORKERS), z.string()),
  wakeArn: z.string(),
  settleArn: z.string(),
  scheduleGroup: z.string(),
  scheduleRoleArn: z.string(),
  openRouterUrl: z.string(),
  ceilings: ceilingsSchema,
  /** A stack of format 1 has none. */
  operations: operationsSchema.optional(),
});
export type Outputs = z.infer<typeof outputsSchema>;
