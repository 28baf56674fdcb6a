import { handle } from '@hono/aws-lambda';
import { database } from '../core/lambda/database.ts';
import { siteOver } from './site.ts';

/** Shows the public record, as pages and as JSON. Its role can read nothing else, and write nothing. */
export const handler = handle(siteOver(database));
