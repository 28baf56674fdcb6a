import { createRequire } from 'node:module';
import { join } from 'node:path';
import { IS_BUILT } from '../../../paths.ts';

/** Each program's IDL, and the SDK that publishes it. */
export const IDL_SDKS = { pump: '@pump-fun/pump-sdk', pump_amm: '@pump-fun/pump-swap-sdk' };
export type IdlName = keyof typeof IDL_SDKS;

export const sdkFolder = (name: IdlName): string =>
  join(createRequire(import.meta.url).resolve(IDL_SDKS[name]), '../..');

/** The package carries copies of the two files, and so needs neither SDK. */
export const idlFile = (name: IdlName): string =>
  IS_BUILT
    ? join(import.meta.dirname, `idl/${name}.json`)
    : join(sdkFolder(name), `src/idl/${name}.json`);
