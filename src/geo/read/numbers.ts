// Reads numbers and angles as spreadsheets write them in different countries.
import { InputError, type SourceLocation } from '../../diagnostics/index.js';
import { AmbiguousNumber, numberOf } from '../layers/columns.js';
import type { ReadOptions } from './options.js';

const LONGEST_NUMBER = 40;

type Mark = NonNullable<ReadOptions['decimal']>;

const FORMS: Record<Mark, RegExp> = {
  point: /^[-+]?(?:(?:[1-9]\d{0,2}(?:(?:,\d\d)*[, '’]\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i,
  comma: /^[-+]?(?:(?:[1-9]\d{0,2}(?:[. '’]\d{3})+|\d+)(?:,\d*)?|,\d+)(?:e[-+]?\d+)?$/i,
};

/**
 * Removes currency and percent signs, and writes an accountant's (5) or 5.00- with a leading minus. A whole number
 * keeps its trailing minus, because the Census writes 2,500- for "2,500 or less".
 */
function bare(cell: string): string {
  if (/^-?[\d.,]*$/.test(cell)) return cell;
  return cell
    .normalize('NFKC')
    .replace(/^[−–]/, '-')
    .replace(/^\((.*\d.*)\)$|^(\d.*[.,]\d\d?)-$/, '-$1$2')
    .replace(/^(-?)[$€£¥] ?| ?[$€£¥%]$/g, '$1');
}

/** Returns the decimal mark that the cells use, unless they do not show it or they disagree. */
export function markShownBy(cells: Iterable<string>): Mark | undefined {
  const shown = new Set<Mark>();
  for (const cell of cells) {
    if (cell.length > LONGEST_NUMBER || !/[.,]/.test(cell)) continue;
    // Such a cell could only show a point again.
    if (shown.has('point') && /^-?\d*\.\d*$/.test(cell)) continue;
    const text = bare(cell);
    const fitsPoint = FORMS.point.test(text);
    if (fitsPoint !== FORMS.comma.test(text)) shown.add(fitsPoint ? 'point' : 'comma');
  }
  return shown.size === 1 ? [...shown][0] : undefined;
}

/** Rewrites a number with a decimal point and no thousands marks, as text so that a code keeps its zeros. Other cells are unchanged. */
export function plainNumber(
  cell: string,
  mark: Mark | undefined,
  locate?: () => SourceLocation,
): string | AmbiguousNumber {
  if (cell.length > LONGEST_NUMBER || (mark === 'point' ? /^-?\d*\.?\d*$/ : /^-?\d*$/).test(cell))
    return cell;
  // Most cells of text start with a letter, and no number does.
  if (/^[a-z]/i.test(cell)) return cell;
  const text = bare(cell);
  const fitting = (['point', 'comma'] as const).filter((each) => FORMS[each].test(text));
  if (fitting.length === 0 || /[\u00b2\u00b3\u00b9\u2070-\u209f]/.test(cell)) return cell;
  const read = (as: Mark) =>
    as === 'point' ? text.replace(/[, '’]/g, '') : text.replace(/[. '’]/g, '').replace(',', '.');
  if (fitting.length === 1 || read('point') === read('comma')) return read(fitting[0]);
  if (mark) return read(mark);
  const reason = `${cell} could be ${read('point')} or ${read('comma')}, and nothing in the file shows which`;
  const wayOut = 'Name its decimal mark with --decimal point or --decimal comma.';
  return new AmbiguousNumber(cell, () => new InputError(reason, { wayOut, location: locate?.() }));
}

const AMOUNT = String.raw`(\d+(?:[.,]\d+)?)`;
const ANGLE = new RegExp(
  `^([-+−NSEW]?) ?${AMOUNT} ?(?:[°º] ?(?:${AMOUNT} ?['′’] ?(?:${AMOUNT} ?(?:["″”]|'') ?)?)?)?([NSEW]?)$`,
  'i',
);

/** Reads degrees written as -93.26, 93.26 W, W93.26° or 93°15′36″W. Returns NaN for anything else. */
export function coordinateOf(cell: unknown): number {
  const plain = numberOf(cell);
  if (!Number.isNaN(plain) || typeof cell !== 'string' || cell.length > LONGEST_NUMBER) return plain;
  const match = ANGLE.exec(cell.replace(/\s+/g, ' '));
  if (!match) return NaN;
  const [, before, whole, minutesText = '0', secondsText = '0', after] = match;
  const [degrees, minutes, seconds] = [whole, minutesText, secondsText].map((text) =>
    Number(text.replace(',', '.')),
  );
  if ((before && after) || minutes > 60 || seconds > 60) return NaN;
  return (degrees + minutes / 60 + seconds / 3600) * (/[-−SW]/i.test(before + after) ? -1 : 1);
}
