import { runUnsafeSimulation } from '@cloud-copilot/iam-simulate';
import { ACCOUNT, REGION } from '../../infra/local/template.ts';

/** The policy documents on a function's role, or the keeper's, from the synthesized template. */
export function policiesOf(template, functionName) {
  if (functionName === 'keeper') {
    const [{ name, properties }] = template.resources('AWS::IAM::ManagedPolicy');
    return {
      role: { arn: `arn:aws:iam::${ACCOUNT}:role/keeper` },
      policies: [{ name, policy: properties.PolicyDocument }],
    };
  }
  const lambda = template
    .resources('AWS::Lambda::Function')
    .find(({ name }) => name === functionName);
  const role = template
    .resources('AWS::IAM::Role')
    .find(({ arn }) => arn === lambda.properties.Role);
  const attached = template
    .resources('AWS::IAM::Policy')
    .filter(({ properties }) => properties.Roles.includes(role.ref));
  return {
    role,
    policies: attached.map(({ name, properties }) => ({ name, policy: properties.PolicyDocument })),
  };
}

/** What IAM is asked for a call. Each item of a transaction is its own action. */
export function requestsOf(template, { service, operation, input }) {
  const arnOf = (type, ref) =>
    template.resources(type).find((resource) => resource.ref === ref)?.arn ?? ref;
  const onTable = (action, { TableName, Key, Item, ExpressionAttributeValues }) => ({
    action: `dynamodb:${action}`,
    resource: arnOf('AWS::DynamoDB::Table', TableName),
    key: ((Key ?? Item)?.pk ?? ExpressionAttributeValues?.[':pk'])?.S,
  });
  if (operation === 'TransactWriteItems') {
    return input.TransactItems.flatMap((item) =>
      Object.entries(item).map(([kind, action]) => onTable(`${kind}Item`, action)),
    );
  }
  if (operation === 'BatchGetItem') {
    return Object.entries(input.RequestItems).flatMap(([TableName, { Keys }]) =>
      Keys.map((Key) => onTable(operation, { TableName, Key })),
    );
  }
  if (service === 'dynamodb') return [onTable(operation, input)];
  if (operation === 'Invoke') return [{ action: 'lambda:InvokeFunction', resource: input.name }];
  const inAccount = (name) => `arn:aws:${service}:${REGION}:${ACCOUNT}:${name}`;
  if (service === 'cloudformation')
    return [
      { action: `${service}:${operation}`, resource: inAccount(`stack/${input.StackName}/local`) },
    ];
  if (service === 'scheduler') {
    const passed = {
      action: 'iam:PassRole',
      resource: input.Target?.RoleArn,
      passedTo: 'scheduler.amazonaws.com',
    };
    return [
      {
        action: `${service}:${operation}`,
        resource: inAccount(`schedule/${input.GroupName}/${input.Name}`),
      },
      ...(input.Target ? [passed] : []),
    ];
  }
  const resource =
    service === 'sqs'
      ? arnOf('AWS::SQS::Queue', new URL(input.QueueUrl).pathname)
      : (input.SecretId ?? input.TopicArn ?? '*');
  return [{ action: `${service}:${operation}`, resource }];
}

/** Gives, for a function's call, the requests in it that its role does not allow. */
export function iamCheck(template) {
  const cached = new Map();
  const resources = new Map();
  const resolved = {
    resources: (type) =>
      resources.get(type) ?? resources.set(type, template.resources(type)).get(type),
  };

  const isAllowed = (caller, { action, resource, key, passedTo }) => {
    const { role, policies } = policiesOf(resolved, caller);
    const contextVariables = {
      ...(key !== undefined && { 'dynamodb:LeadingKeys': [key] }),
      ...(passedTo && { 'iam:PassedToService': passedTo }),
    };
    const request = {
      principal: role.arn,
      action,
      resource: { resource, accountId: ACCOUNT },
      contextVariables,
    };
    const simulation = {
      request,
      identityPolicies: policies,
      serviceControlPolicies: [],
      resourceControlPolicies: [],
    };
    return runUnsafeSimulation(simulation, {}) === 'Allowed';
  };
  return (call) =>
    requestsOf(resolved, call).filter((request) => {
      const id = JSON.stringify([call.caller, request]);
      if (!cached.has(id)) cached.set(id, isAllowed(call.caller, request));
      return !cached.get(id);
    });
}
