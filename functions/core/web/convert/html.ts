import { htmlToMarkdown } from '@mdream/js/core';
import { defaultTreeAdapter, parse, serialize } from 'parse5';
import { attribute, descendants, type Element } from './elements.ts';
import { squareTable } from './tables.ts';

const UNSEEN = new Set(['script', 'style', 'template', 'iframe', 'noembed', 'noframes']);
/** The converter would drop these, or leave their tags in. */
const PLAIN_BLOCKS = new Set(['noscript', 'dl', 'dt', 'dd']);

/** Parses as a browser does, mends what Markdown would garble, and converts the whole page. */
export function htmlAsMarkdown(source: string, url: string): string {
  const options = { scriptingEnabled: false };
  const document = parse(source, options);
  const elements = descendants(document);
  const baseElement = elements.find(({ tagName }) => tagName === 'base');
  const base = URL.parse((baseElement && attribute(baseElement, 'href')) ?? '', url)?.href ?? url;
  for (const element of elements) {
    const { tagName } = element;
    if (UNSEEN.has(tagName)) element.childNodes = [];
    if (PLAIN_BLOCKS.has(tagName)) element.tagName = 'div';
    if (tagName === 'a') resolveLink(element, base);
    if (tagName === 'img') replaceWithWords(element);
    separateNumbers(element);
  }
  for (const element of elements) if (element.tagName === 'table') squareTable(element);
  return htmlToMarkdown(serialize(document, options));
}

function resolveLink(link: Element, base: string): void {
  const href = attribute(link, 'href') ?? '#';
  const target = href.startsWith('#') ? null : URL.parse(href, base);
  if (target && /^(?:https?|mailto):$/.test(target.protocol))
    link.attrs = [{ name: 'href', value: target.href }];
  else link.tagName = 'span';
}

/** A model cannot fetch a picture, so only its description is worth the room. */
function replaceWithWords(image: Element): void {
  const description = attribute(image, 'alt')?.trim();
  image.tagName = 'span';
  if (description) defaultTreeAdapter.insertText(image, ` (image: ${description}) `);
}

/** Shops set cents apart by style alone: `<span>$9</span><span>99</span>` is not $999. */
function separateNumbers(parent: Element): void {
  parent.childNodes = parent.childNodes.flatMap((node, index, siblings) => {
    const before = siblings[index - 1];
    const wouldJoin =
      before && /\d/.test(edgeCharacter(before, -1)) && /\d/.test(edgeCharacter(node, 0));
    return wouldJoin && !/^su[bp]$/.test(node.nodeName)
      ? [defaultTreeAdapter.createTextNode(' '), node]
      : [node];
  });
}

function edgeCharacter(from: Element['childNodes'][number], edge: 0 | -1): string {
  let node: typeof from | undefined = from;
  while (node && 'childNodes' in node) node = node.childNodes.at(edge);
  return (node && 'value' in node && node.value.at(edge)) || '';
}
