import { html } from 'hono/html';
import type { Mind, Page } from '../api/schemas.ts';
import type { Query } from '../query.ts';
import { readDays } from '../read/days.ts';
import { readFeed, readLedger } from '../read/feed.ts';
import { readMind } from '../read/mind.ts';
import { openMind, type OpenMind, type Visit } from '../read/reader.ts';
import { readDiary, readGenome, readNotes } from '../read/writings.ts';
import { charts } from './charts.ts';
import { feedCard } from './feed.ts';
import { addressLink, rounded, time, usd, words, type Html } from './format.ts';
import { navLink, nothing, page, pager } from './layout.ts';
import { limitsPanel } from './limits.ts';
import { face, figures, shortfallLine, stateBadge, stateLine } from './state.ts';
import { legend } from './steps.ts';
import { ledgerTable, noteCard, postCard, revisionCard } from './writings.ts';

interface Tab {
  path: string;
  name: string;
  about: string;
  show(open: OpenMind, query: Query, mind: Promise<Mind>): Promise<Page<Html>>;
}

function cards<Item>(
  read: (mind: OpenMind, query: Query) => Promise<Page<Item>>,
  card: (item: Item, now: number, all: Item[]) => Html,
): Tab['show'] {
  return async (open, query) => {
    const { items, next } = await read(open, query);
    return { items: items.map((item) => card(item, open.reader.now, items)), next };
  };
}

export const TABS: Tab[] = [
  {
    path: '',
    name: 'Feed',
    about:
      'Each round of its thinking, newest first. One that moves money appears when its moves have ended.',
    show: cards(readFeed, feedCard),
  },
  {
    path: '/diary',
    name: 'Diary',
    about: 'What it writes for its holders.',
    show: cards(readDiary, postCard),
  },
  {
    path: '/genome',
    name: 'Genome',
    about: 'The part of its instructions that it may rewrite, with each change and its reason.',
    show: cards(readGenome, revisionCard),
  },
  {
    path: '/notes',
    name: 'Notes',
    about: "Its keeper's notes. They can prompt a move, so all of them are public.",
    show: cards(readNotes, noteCard),
  },
  {
    path: '/limits',
    name: 'Limits',
    about:
      'Every move is held to these. A tighter limit holds at once, and a looser one waits a day in public.',
    show: async (_open, _query, mind) => ({ items: [limitsPanel(await mind)], next: null }),
  },
  {
    path: '/ledger',
    name: 'Ledger',
    about: 'Every settled entry of its books, newest first.',
    async show(open, query) {
      const { items, next } = await readLedger(open, query);
      return { items: items.length > 0 ? [ledgerTable(items)] : [], next };
    },
  },
];

export async function mindPage({ reader, query, mind: typed }: Visit, tab: Tab): Promise<Html> {
  const open = await openMind(reader, typed);
  const reading = readMind(open);
  const [mind, days, { items, next }] = await Promise.all([
    reading,
    readDays(open),
    tab.show(open, query, reading),
  ]);
  const home = `/minds/${mind.mint}`;
  const head = html`<link
    rel="alternate"
    type="application/atom+xml"
    href="${home}/feed.atom"
    title="${mind.name}"
  />`;

  return page(
    { title: `${mind.name} (${mind.symbol}) · ${tab.name}`, head },
    html`<div id="summary" class="summary" data-live>${summary(mind, home)}</div>
      <div id="charts" class="charts" data-live>${charts(days)}</div>
      <div class="columns">
        <div>
          <nav class="tabs" aria-label="This mind">
            ${TABS.map((each) => navLink(home + each.path, each.name, each === tab))}
          </nav>
          <h2 class="about">${tab.about}</h2>
          <div id="items" class="items" data-live>
            ${items.length > 0 ? items : nothing(query.cursor ? 'Nothing older.' : 'Nothing here yet.')}
          </div>
          ${pager(home + tab.path, query, next, ['Newest', 'Older'])}
        </div>
        <div class="side">
          <section class="card">
            <h2>The five kinds of step</h2>
            ${legend()}
          </section>
          <section class="card">
            <h2>Fixed for life</h2>
            ${identity(mind, home)}
          </section>
        </div>
      </div>`,
  );
}

function summary(mind: Mind, home: string): Html {
  const { name, symbol, model, pending, windDown, state, treasuryTokens } = mind;
  const use = windDown?.to === 'burn' ? 'buy the token and burn it' : 'go to the holders';
  return html`<header class="who">
      ${face(mind)}
      <div>
        <h1>${words(name)}</h1>
        <p class="quiet">${words(symbol)} · ${model}, locked for life</p>
      </div>
      ${stateBadge(mind)}
    </header>
    ${figures(mind, Number(treasuryTokens) > 0 ? [['Its own tokens', rounded(treasuryTokens)]] : [])}
    ${stateLine(mind)} ${shortfallLine(mind)}
    ${
      pending &&
      html`<p class="why pending">
        Its keeper is loosening <a href="${home}/limits">its limits</a>, from
        ${time(pending.effectiveAt)}.
      </p>`
    }
    ${
      windDown &&
      state !== 'wound_down' &&
      html`<p class="why pending">
        Its keeper is winding it down. From ${time(windDown.effectiveAt)}, its treasury and all
        later income ${use}.
      </p>`
    }`;
}

function identity({ model, decisionUsd, mint, wallet, launchedAt }: Mind, home: string): Html {
  return html`<dl class="legend">
      <dt>Model</dt>
      <dd>${model}, about ${usd(decisionUsd)} a decision</dd>
      <dt>Token</dt>
      <dd>${addressLink(mint)}</dd>
      <dt>Wallet</dt>
      <dd>${addressLink(wallet)}</dd>
      <dt>Launched</dt>
      <dd>${time(launchedAt)}</dd>
    </dl>
    <p>
      <a href="${home}/feed.atom">Follow by Atom</a> · <a href="/api${home}">JSON</a> ·
      <a href="/about#verify">Verify</a>
    </p>`;
}
