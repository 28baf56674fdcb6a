import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const hasRecordings = Boolean(process.env.RECORDINGS);

export const recordingPath = (name) => resolve(join(process.env.RECORDINGS ?? '', name));

export const recording = (name) => JSON.parse(readFileSync(recordingPath(name), 'utf8'));
