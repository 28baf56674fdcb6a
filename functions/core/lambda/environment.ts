import { WORKERS } from '../errands/modes.ts';
import type { Table } from '../store/shelf.ts';

export const QUEUES = ['settle', 'commit', 'research', ...WORKERS] as const;
export type Queue = (typeof QUEUES)[number];

export const SECRETS = ['openrouter', 'chain', 'seed', 'search'] as const;
export type Secret = (typeof SECRETS)[number];

/** The variables by which the stack tells a function where things are. */
export const tableVariable = (table: Table): string => `TABLE_${table.toUpperCase()}`;
export const queueVariable = (queue: Queue): string => `QUEUE_${queue.toUpperCase()}`;
export const secretVariable = (secret: Secret): string => `SECRET_${secret.toUpperCase()}`;
export const OPENROUTER_URL_VARIABLE = 'OPENROUTER_URL';

export const EXPLORER_URL_VARIABLE = 'EXPLORER_URL';
/** A line above every page of the site. The stack sets none. */
export const BANNER_VARIABLE = 'SITE_BANNER';
/** Private `host:port` pairs that may be fetched all the same. The stack sets none. */
export const ALLOWED_HOSTS_VARIABLE = 'FETCH_ALLOWED_HOSTS';

export function variable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`The stack gave this function no ${name}.`);
  return value;
}
