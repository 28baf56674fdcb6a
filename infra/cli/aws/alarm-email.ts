import { paginateListSubscriptionsByTopic, SNSClient, SubscribeCommand } from '@aws-sdk/client-sns';
import type { Platform } from '../platform.ts';
import { operationsOf } from '../release.ts';

export interface Subscriber {
  endpoint: string;
  isConfirmed: boolean;
}

/** Safe to repeat: SNS sends the confirmation again only while it is pending. */
export async function subscribe(platform: Platform, email: string): Promise<void> {
  const TopicArn = operationsOf(platform).alarmTopicArn;
  await new SNSClient(platform.aws).send(
    new SubscribeCommand({ TopicArn, Protocol: 'email', Endpoint: email }),
  );
}

export async function subscribers(platform: Platform): Promise<Subscriber[]> {
  const TopicArn = operationsOf(platform).alarmTopicArn;
  const pages = await Array.fromAsync(
    paginateListSubscriptionsByTopic({ client: new SNSClient(platform.aws) }, { TopicArn }),
  );
  return pages
    .flatMap(({ Subscriptions = [] }) => Subscriptions)
    .filter(({ SubscriptionArn }) => SubscriptionArn !== 'Deleted')
    .map(({ Protocol = '', Endpoint = '', SubscriptionArn = '' }) => ({
      // The address of a webhook may hold its password.
      endpoint: Protocol === 'email' ? Endpoint : `a ${Protocol} endpoint`,
      isConfirmed: SubscriptionArn.startsWith('arn:'),
    }));
}
