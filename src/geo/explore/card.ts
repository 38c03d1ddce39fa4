import { numberIn } from '../../scales/cells.js';
import { numberLabels } from '../../scales/number-labels.js';
import { isMissing, textOf } from '../layers/columns.js';
import { nameAt } from '../map/labels.js';
import type { FeatureSolid } from '../map/solid-layers.js';
import { unitIn } from '../read/units.js';

/** What the page says about a feature. */
export interface Card {
  readonly name: string;
  readonly rows: readonly (readonly [column: string, text: string])[];
}

/** A feature's name and its other cells. Amounts are written as in the legend, and codes such as 01001 stay as they are. */
export function cardOf({ owner, row, footprint: { feature } }: FeatureSolid): Card {
  const { layer, appearance } = owner;
  const name = nameAt(owner, row);
  const written = (column: string, cell: unknown): string => {
    // NA is shown as it is, because it is also the code of Namibia and of North America.
    if (isMissing(cell) && cell !== 'NA') return 'no value';
    const style =
      [appearance.measure, appearance.scale].find((used) => used?.column === column)?.numbers ??
      unitIn(layer.units, column);
    const number = numberIn(textOf(cell));
    const isAmount = style && !Number.isNaN(number) && !/^0\d/.test(textOf(cell));
    return isAmount ? numberLabels([number], { ...style, decimals: 0, exact: true })[0] : textOf(cell);
  };
  const cells = Object.entries(feature.properties ?? {});
  const nameCell = cells.findIndex(([, cell]) => name && textOf(cell).replace(/\s+/g, ' ') === name);
  return {
    name,
    rows: cells.filter((_, i) => i !== nameCell).map(([column, cell]) => [column, written(column, cell)]),
  };
}
