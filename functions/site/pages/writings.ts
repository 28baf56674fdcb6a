import { diffWordsWithSpace } from 'diff';
import { html } from 'hono/html';
import type { ShownEntry, ShownPost, ShownRevision, Writing } from '../api/schemas.ts';
import { time, timeAgo, transactionLink, words, type Html } from './format.ts';
import { table } from './layout.ts';
import { kindLabel, sourcesOf } from './steps.ts';

/** Past this many changed words a revision is a new text, and is shown whole. */
const MOST_EDITS = 200;

function writingCard(item: Writing, title: string | Html, body: Html, now: number): Html {
  return html`<article id="item-${item.id}" class="card tick">
    <header>
      <h3>${title}</h3>
      ${timeAgo(item.at, now)}
    </header>
    <div class="${item.withdrawn ? 'quiet' : 'prose'}">${body}</div>
    ${sourcesOf(item)}
  </article>`;
}

export const postCard = (post: ShownPost, now: number): Html =>
  writingCard(post, kindLabel(post.kind), words(post.text), now);

export function noteCard(note: Writing, now: number): Html {
  const isReply = note.hasUnlistedSources && !note.withdrawn;
  const title = `Note ${note.id}${isReply ? ", in answer to the mind's proposal" : ''}`;
  return writingCard(note, title, words(note.text), now);
}

export function revisionCard(revision: ShownRevision, now: number, others: ShownRevision[]): Html {
  const { id, zone, reason, text, replaces, withdrawn } = revision;
  const before = others.find((other) => other.id === replaces && !other.withdrawn);
  const changes = before && diffWordsWithSpace(before.text, text, { maxEditLength: MOST_EDITS });
  const marked = changes?.map(({ value, added, removed }) =>
    added
      ? html`<ins>${words(value)}</ins>`
      : removed
        ? html`<del>${words(value)}</del>`
        : words(value),
  );
  const body = withdrawn
    ? words(text)
    : html`<p>${words(reason)}</p>
        <p class="genome">${marked ?? words(text)}</p>`;
  return writingCard(
    revision,
    `${zone}'s genome ${id}${replaces ? `, after ${replaces}` : ''}`,
    body,
    now,
  );
}

const spaced = (name: string): string => name.replaceAll('_', ' ');

export function ledgerTable(entries: ShownEntry[]): Html {
  const rows = entries.map(({ at, kind, tick, signature, transfers }) => [
    html`<div>${spaced(kind)} ${tick}</div>
      <div class="quiet">${time(at)}</div>
      ${signature && transactionLink(signature)}`,
    html`${transfers.map(
      ({ from, to, amount, unit }) =>
        html`<div class="amount">${amount} ${unit}</div>
          <div class="quiet">${spaced(from)} → ${spaced(to)}</div>`,
    )}`,
  ]);
  return table('Entries', ['Entry', 'Amounts'], rows);
}
