// Numbers as spreadsheets write them in one country or another.
import { InputError, type SourceLocation } from '../../diagnostics/index.js';
import { AmbiguousNumber } from '../layers/columns.js';
import type { ReadOptions } from './options.js';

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

/** The decimal mark that cells show, if any does and none shows the other. */
export function markShownBy(cells: Iterable<string>): Mark | undefined {
  const shown = new Set<Mark>();
  for (const cell of cells) {
    if (cell.length > 40 || !/[.,]/.test(cell)) continue;
    const text = bare(cell);
    const fitsPoint = FORMS.point.test(text);
    if (fitsPoint !== FORMS.comma.test(text)) shown.add(fitsPoint ? 'point' : 'comma');
  }
  return shown.size === 1 ? [...shown][0] : undefined;
}

/** A number in the plain form, still as text so that a code keeps its zeros. Any other cell stays as it is. */
export function plainNumber(
  cell: string,
  mark: Mark | undefined,
  locate: () => SourceLocation,
): string | AmbiguousNumber {
  if (cell.length > 40 || (mark === 'point' ? /^-?\d*\.?\d*$/ : /^-?\d*$/).test(cell)) return cell;
  const text = bare(cell);
  const fitting = (['point', 'comma'] as const).filter((each) => FORMS[each].test(text));
  if (fitting.length === 0 || /[\u00b2\u00b3\u00b9\u2070-\u209f]/.test(cell)) return cell;
  const read = (as: Mark) =>
    as === 'point' ? text.replace(/[, '’]/g, '') : text.replace(/[. '’]/g, '').replace(',', '.');
  if (fitting.length === 1 || read('point') === read('comma')) return read(fitting[0]);
  if (mark) return read(mark);
  const reason = `${cell} could be ${read('point')} or ${read('comma')}, and nothing in the file shows which`;
  const wayOut = 'Name its decimal mark with --decimal point or --decimal comma.';
  return new AmbiguousNumber(cell, () => new InputError(reason, { wayOut, location: locate() }));
}
