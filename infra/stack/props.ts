import * as z from 'zod';
import { ceilingsSchema, DEFAULT_CEILINGS, type Ceilings } from './outputs.ts';

export interface MindsProps {
  /** The most that a launch file may ask for. */
  ceilings?: Partial<Ceilings>;
  /** Jobs of each queue that run at once, from 2 to 1,000. The default of 20 spares OpenRouter and the RPC. */
  jobConcurrency?: number;
  /** Reserves this much of Lambda for wake, and holds it to that. A new account has none to reserve. */
  wakeConcurrency?: number;
  /** Hours without a wake before the alarm, from 1 to 48. The default of 2 needs one mind that wakes hourly. */
  wakeAlarmHours?: number;
}

const propsSchema = z.strictObject({
  ceilings: z.strictObject(ceilingsSchema.shape).partial().optional(),
  jobConcurrency: z.int().min(2).max(1_000).default(20),
  wakeConcurrency: z.int().min(1).optional(),
  wakeAlarmHours: z.int().min(1).max(48).default(2),
});

export function readProps(
  props: MindsProps,
): Omit<z.infer<typeof propsSchema>, 'ceilings'> & { ceilings: Ceilings } {
  const { data, error } = propsSchema.safeParse(props);
  if (error) throw new Error(`The settings of Minds are wrong:\n${z.prettifyError(error)}`);
  return { ...data, ceilings: { ...DEFAULT_CEILINGS, ...data.ceilings } };
}
