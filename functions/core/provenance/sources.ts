import { hash } from 'node:crypto';

// A source is `<kind>:<name>`: page, site, search, model or note. `chain`, `price`, `keeper` and
// `web` stand alone. `hash:` stands for a source whose name, being outside text, may not be kept.

const HOST = /^([\p{L}\p{N}-]+\.)+[\p{L}\p{N}-]+\.?$|^localhost$/u;

const bareHost = ({ hostname }: URL): string => hostname.replace(/^www\.|\.$/g, '');

/** The same for each spelling of one page: either scheme, with or without www or a last slash. */
function pageName(url: URL, query: string): string {
  const path = url.pathname.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return `page:${bareHost(url)}${url.port && `:${url.port}`}${path.replace(/\/+/g, '/').replace(/\/$/, '')}${query}`;
}

/** The names whose revocation takes a source: its own first. A page goes with its site, a site with those above it, and a free model with its paid twin. */
function namesOf(source: string): string[] {
  const url = source.startsWith('page:') && URL.parse(source.slice('page:'.length));
  if (!url) return [...new Set([source, source.replace(/^(model:.+):free$/, '$1')])];
  const labels = bareHost(url).split('.');
  return [
    pageName(url, url.search),
    pageName(url, ''),
    ...labels.map((_, index) => `site:${labels.slice(index).join('.')}`),
  ];
}

const digest = (name: string): string => hash('sha256', name, 'base64url').slice(0, 22);

/** What a revocation of this source is stored as. */
export const hashOf = (source: string): string => digest(namesOf(source)[0] ?? source);

export function hashesOf(source: string): string[] {
  return source.startsWith('hash:') ? [source.slice('hash:'.length)] : namesOf(source).map(digest);
}

/** For the trusted table, which holds no outside text. */
export function withoutNames(sources: readonly string[]): string[] {
  return [...new Set(sources.flatMap(hashesOf))].map((each) => `hash:${each}`);
}

export const isOutsideSource = (source: string): boolean =>
  /^(page|site|search|model):|^web$/.test(source);

/** A source as a person or a model types it. Undefined when it names none. */
export function readSource(typed: string): string | undefined {
  const text = typed.trim();
  const [, kind = '', given = text] =
    /^(page|site|search|model|note)[: ]\s*(.+)$/is.exec(text) ?? [];
  const name = kind.toLowerCase() === 'search' ? given : given.replace(/^\*\./, '');
  const parsed = URL.parse(/^\w+:\/\//.test(name) ? name : `https://${name}`);
  const asUrl = parsed && /^https?:$/.test(parsed.protocol) && !parsed.host.includes('*') && parsed;
  const isHost = HOST.test(name.replace(/:\d+$/, ''));

  switch (kind.toLowerCase()) {
    case 'note':
      return /^\d+$/.test(name) ? `note:${Number(name)}` : undefined;
    case 'search':
      return `search:${name}`;
    case 'model':
      return `model:${name.toLowerCase()}`;
    case 'site':
      return asUrl ? `site:${bareHost(asUrl)}` : undefined;
    case 'page':
      return asUrl ? `page:${asUrl.href}` : undefined;
  }
  if (['web', 'chain', 'price', 'keeper'].includes(text)) return text;
  // Whoever pastes a site's front page means the site.
  if (asUrl && (isHost || (text.includes('://') && asUrl.href === `${asUrl.origin}/`)))
    return `site:${bareHost(asUrl)}`;
  if (/^[\w-]+\/[\w.:-]+$/.test(text)) return `model:${text.toLowerCase()}`;
  return asUrl && (asUrl.hostname.includes('.') || text.includes('://'))
    ? `page:${asUrl.href}`
    : undefined;
}
