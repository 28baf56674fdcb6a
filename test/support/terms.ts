import { readLaunchFile } from '../../infra/cli/launch/launch-file.ts';
import { DEFAULT_CEILINGS } from '../../infra/stack/outputs.ts';
import { scratchFile } from './scratch.ts';

export const ADA = { name: 'ada', address: '4wBqpZM9xaSheZzJSMawUKKwhdpChKbZ5eu5ky4Vigw' };

/** The defaults, with one payee. */
export const TERMS = (
  await readLaunchFile(
    scratchFile(`{name: a, symbol: A, model: a/m, persona: p, payees: {ada: ${ADA.address}}}`),
    DEFAULT_CEILINGS,
  )
).settings;
