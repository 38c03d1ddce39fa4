// The units that a table's columns are written with, such as $, % or km, which a legend and a card write too.
import type { NumberStyle } from '../../scales/number-labels.js';

/** The units of the columns that have one. A plain object is used so that a page can embed it as JSON. */
export type Units = Readonly<Record<string, NumberStyle | undefined>>;

/** The unit of one column. */
export function unitIn(units: Units | undefined, column: string): NumberStyle | undefined {
  return units && Object.hasOwn(units, column) ? units[column] : undefined;
}
