import { defaultTreeAdapter, html, type DefaultTreeAdapterTypes } from 'parse5';

export type Element = DefaultTreeAdapterTypes.Element;
export type Parent = DefaultTreeAdapterTypes.ParentNode;

export const childElements = (parent: Parent): Element[] =>
  parent.childNodes.filter((node) => 'tagName' in node);

/** In document order, and without recursion, since a page may nest without end. */
export function descendants(root: Parent): Element[] {
  const found: Element[] = [];
  const pending = childElements(root).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    found.push(next);
    for (const child of childElements(next).reverse()) pending.push(child);
  }
  return found;
}

export const attribute = (element: Element, name: string): string | undefined =>
  element.attrs.find((candidate) => candidate.name === name)?.value;

export const emptyElement = (tagName: string): Element =>
  defaultTreeAdapter.createElement(tagName, html.NS.HTML, []);
