import { html } from 'hono/html';
import type { Summary } from '../api/schemas.ts';
import { readDirectory } from '../read/directory.ts';
import type { Visit } from '../read/reader.ts';
import { timeAgo, words, type Html } from './format.ts';
import { nothing, page, pager, searchForm } from './layout.ts';
import { face, figures, shortfallLine, stateBadge, stateLine } from './state.ts';
import { OUTSIDE_MARK } from './steps.ts';

export async function mindsPage(visit: Visit): Promise<Html> {
  const { query, reader } = visit;
  const { items, next } = await readDirectory(visit);
  const none = next
    ? 'No mind matches so far, and there are more to search.'
    : query.q || query.cursor
      ? 'No mind matches.'
      : 'No mind has been launched yet.';
  return page(
    { title: 'Minds', section: '/' },
    html`<div class="lead">
        <div>
          <h1>One mind for each token</h1>
          <p>Each is paid for by its token's own fees, and thinks and spends in public.</p>
        </div>
        ${searchForm('/', 'Name, symbol or mint', query)}
      </div>
      <div id="minds" class="minds" data-live>
        ${items.length > 0 ? items.map((mind) => card(mind, reader.now)) : nothing(none)}
      </div>
      ${pager('/', query, next, ['From the start', 'More minds'])}`,
  );
}

function card(mind: Summary, now: number): Html {
  const { mint, name, symbol, model, thought } = mind;
  return html`<article id="mind-${mint}" class="card mind">
    <header class="who">
      ${face(mind)}
      <div>
        <h2><a href="/minds/${mint}">${words(name)}</a></h2>
        <p class="quiet">${words(symbol)} · ${model}</p>
      </div>
      ${stateBadge(mind)}
    </header>
    ${stateLine(mind)} ${shortfallLine(mind)}
    ${
      thought &&
      html`<div class="thought">
        <blockquote>${words(thought.text)}</blockquote>
        <p class="quiet">${timeAgo(thought.at, now)} ${thought.outside && OUTSIDE_MARK}</p>
      </div>`
    }
    ${figures(mind)}
  </article>`;
}
