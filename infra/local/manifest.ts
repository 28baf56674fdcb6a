import { join } from 'node:path';
import type { Outputs } from '../stack/outputs.ts';

/** How the `minds` command finds a running `minds dev`. */
export interface Manifest {
  url: string;
  token: string;
}

export interface PlatformInfo {
  outputs: Outputs;
  offsetMs: number;
  standIn: boolean;
}

export const manifestPath = (dataFolder: string): string => join(dataFolder, 'platform.json');

/** The gateway reads who is calling from the access key. */
export function localCredentials(
  caller: string,
  token: string,
): { accessKeyId: string; secretAccessKey: string } {
  return { accessKeyId: `${caller}.${token}`, secretAccessKey: `local-secret-of-${caller}` };
}
