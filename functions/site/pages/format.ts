import { html } from 'hono/html';
import { EXPLORER_URL_VARIABLE, variable } from '../../core/lambda/environment.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../core/time.ts';

/** Only the `html` template makes one, and it escapes all that is put into it. */
export type Html = ReturnType<typeof html>;

const SMALL = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const LARGE = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
const CENTS = new Intl.NumberFormat('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** For a glance. The ledger and the API have every digit. */
export const rounded = (amount: string | number): string =>
  (Number(amount) < 1 ? SMALL : LARGE).format(Number(amount));
export const sol = (amount: string | number): string => `${rounded(amount)} SOL`;
export const usd = (amount: string | number): string =>
  `$${(Number(amount) > 0 && Number(amount) < 0.1 ? SMALL : CENTS).format(Number(amount))}`;

const utcTime = (at: string): string => `${at.slice(0, 16).replace('T', ' ')} UTC`;
export const time = (at: string): Html => html`<time datetime="${at}">${utcTime(at)}</time>`;

export function timeAgo(at: string, now: number): Html {
  const elapsedMs = now - Date.parse(at);
  const [unitMs, unit] =
    elapsedMs >= 2 * DAY_MS
      ? [DAY_MS, 'days']
      : elapsedMs >= HOUR_MS
        ? [HOUR_MS, 'h']
        : [MINUTE_MS, 'min'];
  const shown =
    elapsedMs < MINUTE_MS ? 'just now' : `${Math.floor(elapsedMs / unitMs)} ${unit} ago`;
  return html`<time datetime="${at}" title="${utcTime(at)}">${shown}</time>`;
}

/** Someone else's text: it keeps its lines, and cannot turn the page's direction. */
export const words = (text: string): Html => html`<bdi class="words">${text}</bdi>`;

export const sentence = (text: string): string =>
  `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

/** Only for a signature or an address from the platform's own records, and never for one found in text. */
function explorerLink(kind: 'tx' | 'address', id: string, label: string | Html): Html {
  const href = `${variable(EXPLORER_URL_VARIABLE)}/${kind}/${encodeURIComponent(id)}`;
  return html`<a href="${href}" rel="noreferrer">${label}</a>`;
}

export const addressLink = (address: string): Html =>
  explorerLink('address', address, html`<code>${address}</code>`);
export const transactionLink = (signature: string): Html =>
  explorerLink('tx', signature, `Transaction ${signature.slice(0, 8)}…`);
