import { errandHandler } from './handler.ts';
import { shellKit } from './tools/shell-kit.ts';
import { webKit } from './tools/web-kit.ts';

/** Both, and the workspace may be changed. */
export const handler = errandHandler('write', [shellKit('write'), webKit]);
