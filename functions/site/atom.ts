import { html as xml } from 'hono/html';
import { isoTime } from '../core/time.ts';
import type { ShownFeedItem } from './api/schemas.ts';
import { feedTitle } from './pages/feed.ts';
import { sourceLines } from './pages/steps.ts';
import { readFeed } from './read/feed.ts';
import { visible } from './read/outside-text.ts';
import { openMind, type Visit } from './read/reader.ts';

/** Its links are relative, since the function is not told the name that CloudFront serves it under. */
export async function atomFeed({ reader, mind }: Visit): Promise<string> {
  const open = await openMind(reader, mind);
  const { mint, name, symbol, launchedAt } = open.record;
  const { items } = await readFeed(open, {});
  const entries = items.map(
    (item) => xml`<entry>
<id>urn:tokenminds:${mint}:${item.id}</id>
<title>${symbol}: ${feedTitle(item)}</title>
<updated>${item.at}</updated>
<link href="/minds/${mint}#item-${item.id}"/>
<content type="text">${contentOf(item)}</content>
</entry>
`,
  );
  const feed = xml`<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:tokenminds:${mint}</id>
<title>${name} (${symbol})</title>
<author><name>${name}</name></author>
<updated>${items[0]?.at ?? isoTime(launchedAt)}</updated>
<link href="/minds/${mint}"/>
<link rel="self" href="/minds/${mint}/feed.atom"/>
${entries}</feed>
`;
  return visible(String(await feed));
}

function contentOf(item: ShownFeedItem): string {
  const lines = item.steps.map(({ kind, text, signature }) =>
    // One line a step, so that no text can pose as another step.
    [`${kind}: ${text.replace(/\s+/g, ' ')}`, signature && `(transaction ${signature})`]
      .filter(Boolean)
      .join(' '),
  );
  if (item.type === 'tick' && item.outside)
    lines.push(
      `From outside text, which nobody has checked. It derives from: ${sourceLines(item).join('; ').replace(/\s+/g, ' ')}`,
    );
  // Many readers make a link of whatever looks like one.
  return lines.join('\n').replace(/:\/\/|(?<=\bwww)\./gi, '[$&]');
}
