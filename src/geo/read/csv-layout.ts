// Finds the delimiter, the cells and the header of a CSV file.
import { dsvFormat } from 'd3-dsv';
import { isMissing } from '../layers/columns.js';

const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLED_CHARACTERS = 200_000;
const SAMPLED_ROWS = 50;

/** The cells of a row, and the number of the line on which it starts. */
export interface Line {
  readonly cells: string[];
  readonly line: number;
}

/** Unwraps ="00123" and '00123, which people write to make a spreadsheet keep leading zeros. */
const withoutGuard = (cell: string) =>
  cell.startsWith('=') || cell.startsWith("'") ? cell.replace(/^="(.*)"$|^'(\d+)$/, '$1$2') : cell;

/**
 * d3-dsv recognises an opening quote only straight after a delimiter, and an unclosed quote swallows the rest of the
 * file. This removes the spaces around quoted cells, and escapes each quote that does not enclose its whole cell.
 */
function withPlainQuotes(text: string, delimiter: string): string {
  if (!text.includes('"')) return text;
  const inCell = `[^${delimiter}\\r\\n]`;
  const quoted = new RegExp(`(?<!${inCell}) *(?:("[^"]*(?:""[^"]*)*") *(?!${inCell})|("${inCell}*))`, 'g');
  return text.replace(
    quoted,
    (_, whole: string | undefined, stray: string) => whole ?? `"${stray.replaceAll('"', '""')}"`,
  );
}

/** Visits the rows of the text, without empty rows and without the empty cells at the end of a row. */
function forEachLine(text: string, delimiter: string, visit: (line: Line) => void): void {
  let next = 1;
  dsvFormat(delimiter).parseRows(withPlainQuotes(text, delimiter), (cells) => {
    const line = next++;
    for (let i = 0; i < cells.length; i++) {
      if (cells[i].includes('\n')) next += cells[i].split('\n').length - 1;
      cells[i] = withoutGuard(cells[i].trim());
    }
    while (cells.at(-1) === '') cells.pop();
    if (cells.length > 0 && !/^(sep=|```)/.test(cells[0])) visit({ cells, line });
    return undefined;
  });
}

/**
 * Visits the rows of the text, without its comments. A file may have millions of rows, so they are not kept.
 * @param start Is given the first rows, and returns the function that visits the rest.
 */
export function readLines(
  text: string,
  delimiter: string,
  start: (head: Line[]) => (line: Line) => void,
): void {
  const head: Line[] = [];
  let width: number | undefined;
  let visit: ((line: Line) => void) | undefined;
  // A line that starts with "# " is a comment, unless it has a cell for each column, as the header "# of rooms" has.
  const isData = ({ cells }: Line) =>
    !cells[0].startsWith('# ') || (cells.length > 1 && cells.length === width);
  let plainLines = 0;
  forEachLine(text, delimiter, (line) => {
    if (visit) {
      if (isData(line)) visit(line);
      return;
    }
    head.push(line);
    if (line.cells[0].startsWith('# ')) return;
    width = line.cells.length;
    if (++plainLines === SAMPLED_ROWS) visit = start(head.filter(isData));
  });
  if (!visit) start(head.filter(isData));
}

/** Whether a cell has only digits, a sign and decimal or thousands marks. */
export const isNumeric = (cell: string): boolean => /^[-+]?[\d.,]+$/.test(cell);

const areNames = ({ cells }: Line) =>
  new Set(cells).size === cells.length &&
  !cells.some((cell) => /^[-+$]?[\d.,]+\W*$/.test(cell) || isMissing(cell));

/** A title with commas in it, or a row that groups the columns, is as wide as the header that follows it. */
function isAboveHeader([first, second, third]: readonly (Line | undefined)[]): boolean {
  if (!first || !second || !third) return false;
  return (
    !areNames(first) &&
    areNames(second) &&
    second.cells.length >= first.cells.length &&
    third.cells.some(isNumeric)
  );
}

/** Finds the header, which is the first row that is as wide as most rows, and counts the sampled rows that fit under it. */
export function layoutOf(lines: readonly Line[]): { header: number; fitting: number } {
  const sample = lines.slice(0, SAMPLED_ROWS);
  const widths = sample.map(({ cells }) => cells.length);
  const usual = widths.filter((width) => width > 1).sort((a, b) => a - b);
  const first = Math.max(
    widths.findIndex((width) => width >= usual[usual.length >> 1]),
    0,
  );
  const header = isAboveHeader(sample.slice(first)) ? first + 1 : first;
  const fitting = widths.slice(header).filter((width) => width <= widths[header]).length;
  return { header, fitting: widths[header] > 1 && !sample[header].cells.every(isNumeric) ? fitting : 0 };
}

/** Returns the delimiter that splits the most rows consistently. */
export function delimiterOf(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    let lines: Line[] = [];
    readLines(text.slice(0, SAMPLED_CHARACTERS), delimiter, (head) => {
      lines = head;
      return () => undefined;
    });
    const { header, fitting } = layoutOf(lines);
    const split = lines.slice(header, SAMPLED_ROWS).filter(({ cells }) => cells.length > 1).length;
    return fitting && Math.min(fitting, split);
  });
  const best = Math.max(...scores);
  return best > 0 ? DELIMITERS[scores.indexOf(best)] : /^[^,]*;/.test(text) ? ';' : ',';
}
