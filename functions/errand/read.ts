import { errandHandler } from './handler.ts';
import { shellKit } from './tools/shell-kit.ts';

/** A shell over the mind's own files. This bundle holds no fetcher. */
export const handler = errandHandler('read', [shellKit('read')]);
