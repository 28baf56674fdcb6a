import { synthesize } from '../../infra/local/synthesize.ts';

export default async function setup() {
  await synthesize();
}
