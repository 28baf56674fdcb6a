import { unsupported, type Answer, type Call } from '../call.ts';

/** The alarm topic's subscriptions, so that `--stack` can be tried here. No mail is sent, so none is ever confirmed. */
export function openSns(): (call: Call<{ Endpoint: string }>) => Promise<Answer> {
  const emails = new Set<string>();
  return async (call) => {
    const { operation, input } = call;
    const answer = (result: string): Answer => ({
      status: 200,
      body: `<${operation}Response><${operation}Result>${result}</${operation}Result></${operation}Response>`,
    });
    if (operation === 'Subscribe') {
      emails.add(input.Endpoint);
      return answer('<SubscriptionArn>pending confirmation</SubscriptionArn>');
    }
    if (operation !== 'ListSubscriptionsByTopic') return unsupported(call);
    // The command takes no address with markup in it.
    const members = [...emails].map(
      (email) =>
        `<member><Protocol>email</Protocol><Endpoint>${email}</Endpoint><SubscriptionArn>PendingConfirmation</SubscriptionArn></member>`,
    );
    return answer(`<Subscriptions>${members.join('')}</Subscriptions>`);
  };
}
