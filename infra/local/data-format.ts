import { join } from 'node:path';
import { readJson, writeJson } from './json-file.ts';

/** Of the folder's own files: clock, chain, schedules and secrets. Each table item names its own. */
const FORMAT = 1;

/** Refuses a later release's folder before anything in it is touched. One with no mark is in format 1. */
export function assertReadable(dataFolder: string): void {
  const { format } = readJson<{ format: unknown }>(markIn(dataFolder)) ?? { format: 1 };
  if (format !== FORMAT)
    throw new Error(
      `${dataFolder} is stored in format ${JSON.stringify(format)} and this release reads format ${FORMAT}. Upgrade tokenminds, or give another folder with --data.`,
    );
}

export const markFormat = (dataFolder: string): void =>
  writeJson(markIn(dataFolder), { format: FORMAT });

const markIn = (dataFolder: string): string => join(dataFolder, 'format.json');
