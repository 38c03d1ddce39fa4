// How elements, numbers and lists are written in findings and probes.
import type { Changeable } from '../properties/changeable.js';

/** An element, and where its file declares it. Objects made in code have no file, line or column. */
export interface Place {
  readonly type: string;
  readonly name?: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

export function placeOf(object: Changeable): Place {
  const { file, line, column } = object.location ?? {};
  return { type: object.typeName, name: (object as { name?: string }).name, file, line, column };
}

/** Such as `SpotLight "lamp" (line 12)`. */
export function describePlace({ type, name, line }: Place): string {
  return `${type}${name ? ` ${JSON.stringify(name)}` : ''}${line ? ` (line ${line})` : ''}`;
}

/** Such as `the SpotLight "lamp" (line 12)`. */
export function nameOf(object: Changeable): string {
  return `the ${describePlace(placeOf(object))}`;
}

/** A number to `digits` significant digits. A number below a millionth of `scale` is rounding noise, and becomes 0. */
export function formatNumber(value: number, digits = 4, scale = 1): string {
  return String(Math.abs(value) < 1e-6 * scale ? 0 : Number(value.toPrecision(digits)));
}

/** The parts of a point or vector as XAML writes them. */
export function formatVector(values: readonly number[], digits = 4): string {
  const scale = Math.max(...values.map(Math.abs));
  return values.map((value) => formatNumber(value, digits, scale)).join(',');
}

const MAX_LISTED = 8;

/** Such as "1, 2 and 3". A long list is cut short. */
export function formatList(items: readonly (string | number)[]): string {
  const shown =
    items.length > MAX_LISTED
      ? [...items.slice(0, MAX_LISTED - 1), `${items.length - MAX_LISTED + 1} more`]
      : items;
  return [shown.slice(0, -1).join(', '), shown.at(-1)].filter((part) => part !== '').join(' and ');
}
