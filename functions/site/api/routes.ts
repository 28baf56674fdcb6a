import * as z from 'zod';
import type { Query } from '../query.ts';
import { readCatalog } from '../read/catalog.ts';
import { readDays } from '../read/days.ts';
import { readDirectory } from '../read/directory.ts';
import { readFeed, readLedger } from '../read/feed.ts';
import { readMind } from '../read/mind.ts';
import { openMind, type OpenMind, type Visit } from '../read/reader.ts';
import { readDiary, readGenome, readNotes } from '../read/writings.ts';
import * as api from './schemas.ts';

export interface Route<Reply = unknown> {
  /** Under `/api`. */
  path: string;
  summary: string;
  takes: (keyof Query)[];
  schema: z.ZodType<Reply>;
  read: (visit: Visit) => Promise<NoInfer<Reply>> | NoInfer<Reply>;
}

const route = <Reply>(each: Route<Reply>): Route => each;

function ofMind<Reply>(
  name: string,
  summary: string,
  schema: z.ZodType<Reply>,
  read: (mind: OpenMind, query: Query) => Promise<NoInfer<Reply>>,
): Route {
  return {
    path: `/minds/{mind}${name}`,
    summary,
    takes: [],
    schema,
    read: async ({ reader, mind, query }) => read(await openMind(reader, mind), query),
  };
}

function listOfMind<Item>(
  name: string,
  summary: string,
  item: z.ZodType<Item>,
  read: (mind: OpenMind, query: Query) => Promise<api.Page<NoInfer<Item>>>,
): Route {
  const takes: Route['takes'] = ['cursor', 'limit'];
  return { ...ofMind(name, `${summary}, newest first`, api.pageSchema(item), read), takes };
}

/** The one table from which both the API and its OpenAPI document are made. */
export const ROUTES: Route[] = [
  route({
    path: '/minds',
    summary: 'Every mind, by symbol',
    takes: ['q', 'cursor', 'limit'],
    schema: api.pageSchema(api.summarySchema),
    read: readDirectory,
  }),
  ofMind('', "A mind's state, money, model and limits", api.mindSchema, readMind),
  listOfMind(
    '/feed',
    'Its ticks, and notices of what was done to it',
    api.feedItemSchema,
    readFeed,
  ),
  listOfMind('/ledger', 'Its settled entries', api.entrySchema, readLedger),
  listOfMind('/diary', 'Its diary', api.postSchema, readDiary),
  listOfMind('/genome', 'Revisions of its standing instructions', api.revisionSchema, readGenome),
  listOfMind('/notes', "Its keeper's notes", api.noteSchema, readNotes),
  ofMind('/days', 'Its money over the last 30 days', z.array(api.daySchema), readDays),
  route({
    path: '/catalog',
    summary: 'The models that a mind can be launched on, cheapest first',
    takes: ['q'],
    schema: z.array(api.modelSchema),
    read: readCatalog,
  }),
];
