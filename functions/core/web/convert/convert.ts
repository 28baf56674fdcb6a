import { isUtf8 } from 'node:buffer';
import { MIMEType } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import sniffEncoding from 'html-encoding-sniffer';
import type { Body } from '../download.ts';
import { htmlAsMarkdown } from './html.ts';
import { pdfAsText } from './pdf.ts';

const MOST_TEXT_LENGTH = 10_000_000;
const HTML_TYPES = new Set(['text/html', 'application/xhtml+xml']);
const UNKNOWN_TYPE = 'application/octet-stream';
const HTML_START = /^\s*<(?:!doctype html|html|head|body|!--|div|p|h1|table)\b/i;
// oxlint-disable-next-line no-control-regex -- these are what browsers take for binary data
const BINARY_CHARACTER = /[\0-\x08\x0e-\x1a\x1c-\x1f]/;

export type Downloaded = Body & { url: string };
export type Converted = { text: string } | { error: string };

export async function convert(page: Downloaded): Promise<Converted> {
  const converted = await byType(page);
  if ('error' in converted) return converted;
  if (converted.text.length > MOST_TEXT_LENGTH)
    return { error: `The page's text is over the limit of ${MOST_TEXT_LENGTH} characters.` };
  if (converted.text.trim() === '')
    return { error: 'The page has no text. It may need JavaScript, or be a scanned image.' };
  return converted;
}

async function byType({ bytes, contentType, url }: Downloaded): Promise<Converted> {
  if (String.fromCharCode(...bytes.subarray(0, 5)) === '%PDF-') return pdfAsText(bytes);
  const { essence, params } = mediaType(contentType);
  if (essence === 'application/pdf') return pdfAsText(bytes);
  const options = {
    xml: essence.endsWith('xml'),
    transportLayerEncodingLabel: params.get('charset') ?? undefined,
    defaultEncoding: isUtf8(bytes) ? 'UTF-8' : 'windows-1252',
  };
  // Only markup can name its own encoding. In other text, a `<meta>` is just a quotation.
  const isMarkup = options.xml || HTML_TYPES.has(essence) || essence === UNKNOWN_TYPE;
  const encoding = sniffEncoding(isMarkup ? bytes : bytes.subarray(0, 3), options);
  const text = legacyHookDecode(bytes, encoding.toLowerCase());
  const start = text.slice(0, 1_024);
  if (essence === UNKNOWN_TYPE && HTML_START.test(start))
    return { text: htmlAsMarkdown(text, url) };
  if (BINARY_CHARACTER.test(start))
    return { error: `This is a binary file (${essence.slice(0, 100)}), not text.` };
  // JSON is left as it is: parsing it would round its large numbers.
  return { text: HTML_TYPES.has(essence) ? htmlAsMarkdown(text, url) : text };
}

function mediaType(contentType: string): MIMEType {
  try {
    return new MIMEType(contentType);
  } catch {
    return new MIMEType(UNKNOWN_TYPE);
  }
}
