import { CfnOutput, Duration, Stack } from 'aws-cdk-lib';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { CfnScheduleGroup } from 'aws-cdk-lib/aws-scheduler';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import { Construct } from 'constructs';
import { WORKERS } from '../../functions/core/errands/modes.ts';
import { QUEUES, queueVariable, SECRETS } from '../../functions/core/lambda/environment.ts';
import { OPENROUTER_URL } from '../../functions/core/openrouter/url.ts';
import { TABLES } from '../../functions/core/store/shelf.ts';
import { makeAlarms, makeAlarmTopic } from './alarms.ts';
import { catalogDate } from './catalog-date.ts';
import { makeDashboard } from './dashboard.ts';
import { makeFunction } from './functions.ts';
import { makeKeeperPolicy } from './keeper-policy.ts';
import { OUTPUTS_FORMAT, PLATFORM_OUTPUT, type Outputs } from './outputs.ts';
import { FUNCTIONS } from './permissions.ts';
import { readProps, type MindsProps } from './props.ts';
import { makeScheduleRole, makeWatches } from './schedules.ts';
import { makeSite } from './site.ts';
import { SPECS } from './specs.ts';
import { makeQueue, makeSecret, makeTable } from './storage.ts';

export type { MindsProps };

/** The whole platform. A stack holds one. */
export class Minds extends Construct {
  /** Every alarm is sent here. */
  readonly alarmTopic: ITopic;

  constructor(scope: Construct, id: string, props: MindsProps = {}) {
    super(scope, id);
    const { ceilings, jobConcurrency, wakeConcurrency, wakeAlarmHours } = readProps(props);
    const tables = each(TABLES, (table) => makeTable(this, table));
    const secrets = each(SECRETS, (secret) => makeSecret(this, secret));
    const queues = each(QUEUES, (queue) =>
      makeQueue(this, queue, Duration.minutes(SPECS[queue].minutes)),
    );
    const deadLetters = each(QUEUES, (queue) => queues[queue].deadLetterQueue!.queue);
    const resources = { tables, secrets, queues };
    const functions = each(FUNCTIONS, (name) =>
      makeFunction(this, name, resources, name === 'wake' ? wakeConcurrency : undefined),
    );
    const { wake, research, settle } = functions;
    makeSite(this, functions.site);

    for (const queue of QUEUES) {
      functions[queue].addEnvironment(queueVariable(queue), queues[queue].queueUrl);
      functions[queue].addEventSource(
        new SqsEventSource(queues[queue], {
          batchSize: 1,
          reportBatchItemFailures: true,
          maxConcurrency: jobConcurrency,
        }),
      );
    }
    // The next wake makes good a failed one. Left alone, Lambda keeps throttled ones for six hours.
    wake.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: Duration.minutes(5) });

    // Each mind's schedule is outside the stack, and names this group, this role and wake.
    const scheduleGroup = new CfnScheduleGroup(this, 'Schedules');
    const scheduleRole = makeScheduleRole(this, 'ScheduleRole', scheduleGroup, [wake]);
    makeWatches(this, scheduleGroup, { research, settle });

    const alarmTopic = makeAlarmTopic(this);
    this.alarmTopic = alarmTopic;
    const alarms = makeAlarms(this, alarmTopic, { deadLetters, wake, wakeAlarmHours });
    makeDashboard(this, { alarms, functions, queues });
    const keeperPolicy = makeKeeperPolicy(this, {
      ...resources,
      deadLetters,
      invoked: [wake, settle],
      scheduleGroup,
      scheduleRole,
      alarmTopic,
    });
    new CfnOutput(this, 'KeeperPolicyArn', {
      key: 'KeeperPolicy',
      value: keeperPolicy.managedPolicyArn,
    });

    const outputs: Outputs = {
      format: OUTPUTS_FORMAT,
      tables: each(TABLES, (table) => tables[table].tableName),
      secrets: {
        openrouter: secrets.openrouter.ref,
        chain: secrets.chain.ref,
        search: secrets.search.ref,
      },
      errandQueues: each(WORKERS, (worker) => queues[worker].queueUrl),
      wakeArn: wake.functionArn,
      settleArn: settle.functionArn,
      scheduleGroup: scheduleGroup.ref,
      scheduleRoleArn: scheduleRole.roleArn,
      openRouterUrl: OPENROUTER_URL,
      ceilings,
      operations: {
        alarmTopicArn: alarmTopic.topicArn,
        queues: each(QUEUES, (queue) => ({
          url: queues[queue].queueUrl,
          deadLettersUrl: deadLetters[queue].queueUrl,
        })),
        jobConcurrency,
        wakeConcurrency,
        catalogDate: catalogDate(),
      },
    };
    new CfnOutput(this, PLATFORM_OUTPUT, {
      key: PLATFORM_OUTPUT,
      value: Stack.of(this).toJsonString(outputs),
    });
  }
}

function each<Name extends string, Made>(
  names: readonly Name[],
  make: (name: Name) => Made,
): Record<Name, Made> {
  return Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, Made>;
}
