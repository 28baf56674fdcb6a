import { MINUTE_MS } from '../../../functions/core/time.ts';
import { awsError, ok, unsupported, type Answer, type Call } from '../call.ts';
import type { Clock } from '../clock.ts';
import { openRecordFile } from '../record-file.ts';
import type { Template } from '../template.ts';
import type { LocalLambda } from './lambda.ts';

interface ScheduleInput {
  Name: string;
  GroupName: string;
  ScheduleExpression: string;
  Target: { Arn: string; RoleArn: string; Input: string };
}

interface Schedule {
  target: ScheduleInput['Target'];
  everyMs: number;
}

export interface LocalScheduler {
  serve: (call: Call<ScheduleInput>) => Promise<Answer>;
  /** Infinity when there is no schedule. */
  nextAt(): number;
  /** Fires each schedule that is due, once, however many turns it has missed. */
  fireDue(): Promise<void>;
}

/** Schedules fire on whole multiples of their rate, with no flexible window, so that runs repeat. */
export function openScheduler(
  path: string,
  template: Template,
  clock: Clock,
  lambda: LocalLambda,
): LocalScheduler {
  const schedules = openRecordFile<Schedule>(path);
  const turnAfter = (at: number, { everyMs }: Schedule): number =>
    (Math.floor(at / everyMs) + 1) * everyMs;
  const dueAt = new Map(
    schedules.all.values().map((schedule) => [schedule, turnAfter(clock.now(), schedule)]),
  );

  return {
    async serve(call) {
      const { Name, GroupName, ScheduleExpression, Target } = call.input;
      if (call.operation === 'GetSchedule') {
        const found = schedules.all.get(Name);
        return found
          ? ok({ Name, GroupName, State: 'ENABLED', Target: found.target })
          : awsError('ResourceNotFoundException', `Schedule ${Name} does not exist.`, 404);
      }
      if (call.operation !== 'CreateSchedule') return unsupported(call);
      const minutes = Number(/^rate\((\d+) minutes\)$/.exec(ScheduleExpression)?.[1]);
      if (!minutes || !/^[\w.-]{1,64}$/.test(Name))
        return awsError('ValidationException', 'Bad schedule name or rate.');
      if (
        !template.resources('AWS::Scheduler::ScheduleGroup').some(({ ref }) => ref === GroupName)
      ) {
        return awsError(
          'ResourceNotFoundException',
          `Schedule group ${GroupName} does not exist.`,
          404,
        );
      }
      if (schedules.all.has(Name))
        return awsError('ConflictException', `Schedule ${Name} already exists.`, 409);
      const schedule = { target: Target, everyMs: minutes * MINUTE_MS };
      schedules.set(Name, schedule);
      dueAt.set(schedule, turnAfter(clock.now(), schedule));
      return ok({ ScheduleArn: `${GroupName}/${Name}` });
    },
    nextAt: () => dueAt.values().reduce((first, at) => Math.min(first, at), Infinity),
    async fireDue() {
      const now = clock.now();
      const due = [...dueAt].filter(([, at]) => at <= now).map(([schedule]) => schedule);
      for (const schedule of due) dueAt.set(schedule, turnAfter(now, schedule));
      // A failed wake is in the functions' log, and the next one makes it good.
      await Promise.allSettled(
        due.map(({ target }) => lambda.invoke(target.Arn, JSON.parse(target.Input))),
      );
    },
  };
}
