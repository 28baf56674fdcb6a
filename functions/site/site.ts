import { Hono, type Context } from 'hono';
import { etag } from 'hono/etag';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { logger } from '../core/lambda/telemetry.ts';
import type { Database } from '../core/store/items.ts';
import { openApiDocument } from './api/openapi.ts';
import { ROUTES } from './api/routes.ts';
import { ASSETS } from './assets/assets.ts';
import { atomFeed } from './atom.ts';
import { aboutPage } from './pages/about.ts';
import { catalogPage } from './pages/catalog.ts';
import { errorPage } from './pages/layout.ts';
import { mindPage, TABS } from './pages/mind.ts';
import { mindsPage } from './pages/minds.ts';
import { readQuery } from './query.ts';
import { openReader, type Visit } from './read/reader.ts';

const CACHE = {
  live: 'public, max-age=10',
  // Changes only with a deploy.
  fixed: 'public, max-age=600',
};

const SECURE_HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    styleSrc: ["'self'"],
    scriptSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    formAction: ["'self'"],
    baseUri: ["'none'"],
    frameAncestors: ["'none'"],
  },
  crossOriginResourcePolicy: 'cross-origin',
});

const isApi = ({ req }: Context): boolean => req.path.startsWith('/api/');

export function siteOver(database: Database): Hono {
  const site = new Hono({ strict: false });
  const visit = ({ req }: Context): Visit => ({
    reader: openReader(database),
    query: readQuery(req.url),
    mind: req.param('mind') ?? '',
  });
  const fixed = (path: string, type: string, body: () => string | Promise<string>): void =>
    void site.get(path, async (c) =>
      c.body(await body(), 200, { 'content-type': type, 'cache-control': CACHE.fixed }),
    );

  site.use(SECURE_HEADERS, etag(), async (c, next) => {
    c.header('cache-control', CACHE.live);
    if (isApi(c)) c.header('access-control-allow-origin', '*');
    await next();
  });

  site.get('/', async (c) => c.html(await mindsPage(visit(c))));
  for (const tab of TABS)
    site.get(`/minds/:mind${tab.path}`, async (c) => c.html(await mindPage(visit(c), tab)));
  site.get('/minds/:mind/feed.atom', async (c) =>
    c.body(await atomFeed(visit(c)), 200, {
      'content-type': 'application/atom+xml; charset=utf-8',
    }),
  );
  site.get('/catalog', (c) => c.html(catalogPage(visit(c))));
  site.get('/about', (c) => c.html(aboutPage()));
  for (const { path, read } of ROUTES)
    site.get(`/api${path.replace('{mind}', ':mind')}`, async (c) => c.json(await read(visit(c))));
  fixed('/api/openapi.json', 'application/json', () => JSON.stringify(openApiDocument()));
  for (const { path, type, text } of ASSETS) fixed(path, type, () => text);

  site.notFound((c) => refuse(c, 404, 'There is nothing at this address.'));
  site.onError((error, c) => {
    if (error instanceof HTTPException) return refuse(c, error.status, error.message);
    logger.error('A page failed', { error, path: c.req.path });
    c.header('cache-control', 'no-store');
    return refuse(c, 500, 'The public record could not be read just now. Try again soon.');
  });
  return site;
}

function refuse(
  c: Context,
  status: ContentfulStatusCode,
  error: string,
): Response | Promise<Response> {
  return isApi(c) ? c.json({ error }, status) : c.html(errorPage(error), status);
}
