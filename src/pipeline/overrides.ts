// The options `set` and `data`, which `load` applies for good and `render` for one picture.
import { dataContextProperty } from '../properties/binding/data-context.js';
import { findExpression } from '../properties/binding/binding-expression.js';
import { Layer } from '../properties/cell.js';
import type { Changeable } from '../properties/changeable.js';
import { DependencyObject, type Property } from '../properties/index.js';
import { findSetting } from '../xaml/set-by-path.js';

export interface Overrides {
  /** `{ 'spin.Angle': 30 }`, or as the command takes it: "spin.Angle=30", or an array of those. */
  readonly set?: Readonly<Record<string, unknown>> | string | readonly string[];
  /** The root's DataContext. */
  readonly data?: unknown;
}

export function settingsFrom(set: Overrides['set'] = {}): Readonly<Record<string, unknown>> {
  if (typeof set !== 'string' && !Array.isArray(set)) return set as Record<string, unknown>;
  return Object.fromEntries(
    [set as string | string[]].flat().map((text) => text.split(/=(.*)/s, 2) as [string, string]),
  );
}

/** Calls `look` with the overrides in force, and takes them back. */
export function withOverrides<Result>(
  root: Changeable,
  { set, data }: Overrides,
  look: () => Result,
): Result {
  const undos: (() => void)[] = [];
  try {
    if (data !== undefined && root instanceof DependencyObject)
      undos.push(override(root, dataContextProperty, data));
    for (const [path, value] of Object.entries(settingsFrom(set)))
      undos.push(override(...findSetting(root, path), value));
    return look();
  } finally {
    for (const undo of undos.reverse()) undo();
  }
}

function override(object: DependencyObject, property: Property, value: unknown): () => void {
  const cell = object.cell(property);
  // An assignment goes through a two-way binding, as it should, but would end a one-way binding for good.
  if (findExpression(object, property)?.writesBack) {
    const before = cell.baseValue;
    object.setValue(property, value);
    return () => object.setValue(property, before);
  }
  const before = cell.get(Layer.local);
  cell.set(Layer.local, property.convert(value));
  return () => cell.set(Layer.local, before);
}
