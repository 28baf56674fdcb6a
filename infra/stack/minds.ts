import { CfnOutput, Duration, Stack } from 'aws-cdk-lib';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { CfnScheduleGroup } from 'aws-cdk-lib/aws-scheduler';
import { Construct } from 'constructs';
import { WORKERS } from '../../functions/core/errands/modes.ts';
import { QUEUES, queueVariable, SECRETS } from '../../functions/core/lambda/environment.ts';
import { OPENROUTER_URL } from '../../functions/core/openrouter/url.ts';
import { TABLES } from '../../functions/core/store/shelf.ts';
import { makeAlarms } from './alarms.ts';
import { makeFunction } from './functions.ts';
import { DEFAULT_CEILINGS, PLATFORM_OUTPUT, type Ceilings, type Outputs } from './outputs.ts';
import { FUNCTIONS } from './permissions.ts';
import { makeSite } from './site.ts';
import { SPECS } from './specs.ts';
import { makeQueue, makeSecret, makeTable } from './storage.ts';

/** Keeps a burst of ticks from stampeding OpenRouter or the RPC. */
const MOST_CONCURRENT_JOBS = 20;

export interface MindsProps {
  /** The most that a launch file may ask for. */
  ceilings?: Partial<Ceilings>;
}

/** The whole platform. A stack holds one. */
export class Minds extends Construct {
  constructor(scope: Construct, id: string, props: MindsProps = {}) {
    super(scope, id);
    const stack = Stack.of(this);
    const tables = each(TABLES, (table) => makeTable(this, table));
    const secrets = each(SECRETS, (secret) => makeSecret(this, secret));
    const queues = each(QUEUES, (queue) =>
      makeQueue(this, queue, Duration.minutes(SPECS[queue].minutes)),
    );
    const functions = each(FUNCTIONS, (name) =>
      makeFunction(this, name, { tables, secrets, queues }),
    );
    makeAlarms(this, queues);
    makeSite(this, functions.site);

    for (const queue of QUEUES) {
      functions[queue].addEnvironment(queueVariable(queue), queues[queue].queueUrl);
      functions[queue].addEventSource(
        new SqsEventSource(queues[queue], {
          batchSize: 1,
          reportBatchItemFailures: true,
          maxConcurrency: MOST_CONCURRENT_JOBS,
        }),
      );
    }
    // A failed wake is made good by the next one.
    functions.wake.configureAsyncInvoke({ retryAttempts: 0 });

    const scheduleGroup = new CfnScheduleGroup(this, 'Schedules');
    const scheduleRole = new Role(this, 'ScheduleRole', {
      assumedBy: new ServicePrincipal('scheduler.amazonaws.com', {
        conditions: {
          StringEquals: {
            'aws:SourceAccount': stack.account,
            'aws:SourceArn': scheduleGroup.attrArn,
          },
        },
      }),
    });
    scheduleRole.addToPolicy(
      new PolicyStatement({
        actions: ['lambda:InvokeFunction'],
        resources: [functions.wake.functionArn],
      }),
    );

    const outputs: Outputs = {
      tables: each(TABLES, (table) => tables[table].tableName),
      secrets: {
        openrouter: secrets.openrouter.ref,
        chain: secrets.chain.ref,
        search: secrets.search.ref,
      },
      errandQueues: each(WORKERS, (worker) => queues[worker].queueUrl),
      wakeArn: functions.wake.functionArn,
      settleArn: functions.settle.functionArn,
      scheduleGroup: scheduleGroup.ref,
      scheduleRoleArn: scheduleRole.roleArn,
      openRouterUrl: OPENROUTER_URL,
      ceilings: { ...DEFAULT_CEILINGS, ...props.ceilings },
    };
    new CfnOutput(this, PLATFORM_OUTPUT, {
      key: PLATFORM_OUTPUT,
      value: stack.toJsonString(outputs),
    });
  }
}

function each<Name extends string, Made>(
  names: readonly Name[],
  make: (name: Name) => Made,
): Record<Name, Made> {
  return Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, Made>;
}
