import {
  ConflictException,
  CreateScheduleCommand,
  SchedulerClient,
} from '@aws-sdk/client-scheduler';
import type { Address } from '@solana/kit';
import { wakeWindowMinutes, type Thinking } from '../../../functions/core/mind/terms.ts';
import type { Platform } from '../platform.ts';

/** Makes the mind's schedule, unless an earlier run did. */
export async function ensureSchedule(
  { aws, outputs }: Platform,
  mint: Address,
  thinking: Thinking,
): Promise<void> {
  const command = new CreateScheduleCommand({
    Name: mint,
    GroupName: outputs.scheduleGroup,
    ScheduleExpression: `rate(${thinking.wakeEveryMinutes} minutes)`,
    FlexibleTimeWindow: { Mode: 'FLEXIBLE', MaximumWindowInMinutes: wakeWindowMinutes(thinking) },
    Target: {
      Arn: outputs.wakeArn,
      RoleArn: outputs.scheduleRoleArn,
      Input: JSON.stringify({ mint }),
      // The next wake makes good a failed one, and a day of retries would only pile up.
      RetryPolicy: { MaximumRetryAttempts: 2, MaximumEventAgeInSeconds: 120 },
    },
  });
  await new SchedulerClient(aws).send(command).catch((error: unknown) => {
    if (!(error instanceof ConflictException)) throw error;
  });
}
