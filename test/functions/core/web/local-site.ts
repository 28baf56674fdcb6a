import { openFetcher } from '../../../../functions/core/web/fetch-page.ts';
import { childFolder } from '../../../support/children.ts';
import { startServer } from '../../../support/http-server.ts';

/** A loopback server, and a fetcher that may reach it alone. Every name resolves to loopback. */
export async function localSite() {
  const routes = new Map();
  const lookups = [];
  const server = await startServer((request, response) => {
    const route = routes.get(request.url);
    return route ? route(response, request) : { status: 404, body: '' };
  });
  const { host, port } = new URL(server.url);
  const fetcher = openFetcher({
    childFolder: childFolder('page'),
    allowedHosts: [host, `site.test:${port}`],
    async resolve(name) {
      lookups.push(name);
      if (name === 'slow.test') await new Promise(() => {});
      return [{ address: '127.0.0.1', family: 4 }];
    },
  });
  const route = (answer, path = `/${routes.size}`) => {
    routes.set(path, answer);
    return server.url + path;
  };
  const page = (body, headers, path) =>
    route((response) => void response.writeHead(200, headers).end(body), path);
  return {
    port,
    lookups,
    fetcher,
    route,
    page,
    fetchBody: (body, type) => fetcher.fetch(page(body, type ? { 'content-type': type } : {})),
    async close() {
      await fetcher.close();
      await server[Symbol.asyncDispose]();
    },
  };
}
