import { PLATFORM_OUTPUT } from '../../stack/outputs.ts';
import type { Answer, Call } from '../call.ts';
import { STACK_NAME, type Template } from '../template.ts';

/** DescribeStacks, so that `--stack` can be tried against this platform. The output has no markup in it. */
export async function describeStack(
  template: Template,
  { input }: Call<{ StackName: string }>,
): Promise<Answer> {
  if (input.StackName !== STACK_NAME) {
    return {
      status: 400,
      body: '<ErrorResponse><Error><Code>ValidationError</Code><Message>Stack does not exist</Message></Error></ErrorResponse>',
    };
  }
  const output = `<member><OutputKey>${PLATFORM_OUTPUT}</OutputKey><OutputValue>${JSON.stringify(template.outputs)}</OutputValue></member>`;
  const stacks = `<Stacks><member><Outputs>${output}</Outputs></member></Stacks>`;
  return {
    status: 200,
    body: `<DescribeStacksResponse><DescribeStacksResult>${stacks}</DescribeStacksResult></DescribeStacksResponse>`,
  };
}
