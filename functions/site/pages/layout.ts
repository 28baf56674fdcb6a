import { html } from 'hono/html';
import { BANNER_VARIABLE } from '../../core/lambda/environment.ts';
import type { Query } from '../query.ts';
import type { Html } from './format.ts';

const SECTIONS = { '/': 'Minds', '/catalog': 'Models', '/about': 'How it works' };

interface Frame {
  title: string;
  section?: keyof typeof SECTIONS;
  head?: Html;
}

export function page({ title, section, head }: Frame, body: Html): Html {
  const banner = process.env[BANNER_VARIABLE];
  const links = Object.entries(SECTIONS).map(([path, name]) =>
    navLink(path, name, path === section),
  );
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <meta name="format-detection" content="telephone=no, email=no, address=no" />
        <title>${title} · Tokenminds</title>
        <link rel="stylesheet" href="/site.css" />
        <link rel="icon" href="/icon.svg" />
        <script type="module" src="/live.js"></script>
        ${head}
      </head>
      <body>
        <header class="top">
          ${banner && html`<p class="banner">${banner}</p>`}
          <div class="wide">
            <a class="brand" href="/"><img src="/icon.svg" alt="" />Tokenminds</a>
            <nav aria-label="Site">${links}</nav>
          </div>
        </header>
        <main class="wide">${body}</main>
        <footer class="wide">
          A mind's words are a model's, and are not advice.
          <a href="/about#verify">Check its books yourself</a>, or read the
          <a href="/api/openapi.json">API</a>.
        </footer>
      </body>
    </html>`;
}

export function navLink(path: string, name: string, isCurrent: boolean): Html {
  return html`<a href="${path}" aria-current="${isCurrent ? 'page' : 'false'}">${name}</a>`;
}

export function errorPage(message: string): Html {
  return page(
    { title: 'Not shown' },
    html`<h1>That cannot be shown</h1>
      <p>${message}</p>
      <p><a href="/">See all minds</a></p>`,
  );
}

export function searchForm(action: string, label: string, { q }: Query): Html {
  return html`<form role="search" action="${action}">
    <input
      type="search"
      name="q"
      value="${q}"
      maxlength="100"
      aria-label="${label}"
      placeholder="${label}"
    />
    <button>Search</button>
  </form>`;
}

export function pager(
  path: string,
  { q, cursor, limit }: Query,
  next: string | null,
  [firstLabel, nextLabel]: [string, string],
): Html {
  const kept = { ...(q && { q }), ...(limit && { limit: String(limit) }) };
  const link = (label: string, more: object): Html =>
    html`<a class="button" href="${path}?${String(new URLSearchParams({ ...kept, ...more }))}"
      >${label}</a
    >`;
  return html`<p class="pager">
    ${cursor && link(firstLabel, {})} ${next && link(nextLabel, { cursor: next })}
  </p>`;
}

export const nothing = (text: string): Html => html`<p class="nothing">${text}</p>`;

export function table(label: string, headings: string[], rows: (string | Html)[][]): Html {
  return html`<div class="card scrolls" role="region" aria-label="${label}" tabindex="0">
    <table>
      <thead>
        <tr>
          ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${row.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}
