import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** A loopback server. `answer` gives `{ status, headers, body }`, or takes over the response. */
export async function startServer(answer) {
  const server = createServer((request, response) => {
    void text(request).then(async (body) => {
      const reply = await answer({ url: request.url, headers: request.headers, body }, response);
      if (!reply) return;
      response.writeHead(reply.status ?? 200, {
        'content-type': 'application/json',
        ...reply.headers,
      });
      response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
