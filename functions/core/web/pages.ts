const PAGE_LENGTH = 8_000;

/** One page of a text, counted from 1, under a line that says where the reader is. */
export function pageOf(text: string, page: number): string {
  const starts = [0];
  for (let start = 0; text.length - start > PAGE_LENGTH; starts.push(start))
    start += lengthOfPage(text.slice(start, start + PAGE_LENGTH));
  const count = starts.length;
  if (!Number.isInteger(page) || page < 1 || page > count) {
    const pages = count === 1 ? 'only page 1' : `pages 1 to ${count}`;
    return `There is no page ${page}. This document has ${pages}.`;
  }
  const next =
    page < count ? `For more, fetch the same url with page ${page + 1}.` : 'This is the last page.';
  return `[Page ${page} of ${count}. ${next}]\n${text.slice(starts[page - 1], starts[page])}`;
}

/** Up to a line's end, or else a word's, unless that would leave the page half empty. */
function lengthOfPage(window: string): number {
  for (const separator of ['\n', ' ']) {
    const length = window.lastIndexOf(separator) + 1;
    if (length > PAGE_LENGTH / 2) return length;
  }
  return /[\ud800-\udbff]$/.test(window) ? PAGE_LENGTH - 1 : PAGE_LENGTH;
}
