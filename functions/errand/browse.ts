import { errandHandler } from './handler.ts';
import { webKit } from './tools/web-kit.ts';

/** Search and fetch. This bundle holds no shell, and its role can read no file. */
export const handler = errandHandler('browse', [webKit]);
