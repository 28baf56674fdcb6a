import { attribute, childElements, descendants, emptyElement, type Element } from './elements.ts';

const MOST_COLUMNS = 200;
const TABLE_PARTS = new Set(['thead', 'tbody', 'tfoot']);
/** A cell that holds one of these is a part of the page's layout, not a datum. */
const LAYOUT_SIGNS = new Set(['table', 'pre', 'blockquote', 'h1', 'h2']);

/** Markdown has no spans and no nesting, so each table becomes a plain grid or plain blocks. */
export function squareTable(table: Element): void {
  const parts = childElements(table).filter(({ tagName }) => TABLE_PARTS.has(tagName));
  const rowsByPart = parts.map((part) => childElements(part).filter((row) => row.tagName === 'tr'));
  const rows = rowsByPart.flat();
  if (descendants(table).some(({ tagName }) => LAYOUT_SIGNS.has(tagName))) {
    for (const element of [table, ...parts, ...rows, ...rows.flatMap(cellsOf)])
      element.tagName = 'div';
    return;
  }
  const grid = rowsByPart.flatMap(spread);
  const width = grid.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  rows.forEach((row, index) => {
    const cells = grid[index] ?? [];
    // The first row sets the number of columns.
    const length = index === 0 ? width : cells.length;
    row.childNodes = Array.from({ length }, (_, column) => cells[column] ?? emptyElement('td'));
  });
}

function cellsOf(row: Element): Element[] {
  return childElements(row).filter(({ tagName }) => tagName === 'td' || tagName === 'th');
}

/** A cell that spans rows is repeated in each, so that every row can be read alone. */
function spread(rows: Element[]): (Element | undefined)[][] {
  const grid = rows.map((): (Element | undefined)[] => []);
  rows.forEach((row, top) => {
    let column = 0;
    for (const cell of cellsOf(row)) {
      while (grid[top]?.[column]) column += 1;
      const height = Number.parseInt(attribute(cell, 'rowspan') ?? '1');
      const asked = Number.parseInt(attribute(cell, 'colspan') ?? '1') || 1;
      const width = Math.max(1, Math.min(asked, MOST_COLUMNS - column));
      const bottom = height === 0 ? rows.length : top + Math.max(1, height || 1);
      cell.attrs = [];
      for (const cells of grid.slice(top, bottom))
        for (let offset = 0; offset < width; offset += 1)
          cells[column + offset] = offset === 0 ? cell : emptyElement('td');
      column += width;
    }
  });
  return grid;
}
