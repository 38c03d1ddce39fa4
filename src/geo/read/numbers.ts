// Reads numbers and angles as spreadsheets write them in different countries.
import { InputError, type SourceLocation } from '../../diagnostics/index.js';
import {
  type DecimalMark,
  FORMS,
  LONGEST_NUMBER,
  withoutGrouping,
  withoutSymbols,
} from '../../scales/amounts.js';
import { AmbiguousNumber, numberOf } from '../layers/columns.js';

/** Rewrites a number with a decimal point and no thousands marks, as text so that a code keeps its zeros. Other cells are unchanged. */
export function plainNumber(
  cell: string,
  mark: DecimalMark | undefined,
  locate?: () => SourceLocation,
): string | AmbiguousNumber {
  if (cell.length > LONGEST_NUMBER || (mark === 'point' ? /^-?\d*\.?\d*$/ : /^-?\d*$/).test(cell))
    return cell;
  // Most cells of text start with a letter, and no number does.
  if (/^[a-z]/i.test(cell)) return cell;
  const text = withoutSymbols(cell);
  const fitting = (['point', 'comma'] as const).filter((each) => FORMS[each].test(text));
  if (fitting.length === 0 || /[\u00b2\u00b3\u00b9\u2070-\u209f]/.test(cell)) return cell;
  const read = (as: DecimalMark) => withoutGrouping(text, as);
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
