import type { Changeable } from '../../properties/changeable.js';
import { Collection } from '../../properties/collection.js';
import type { MeshGeometry3D } from '../../scene/index.js';
import { formatNumber } from '../format.js';

/** A change to one element of a XAML file. */
export type Change =
  /** Gives a property as an attribute. */
  | { readonly action: 'set'; readonly property: string; readonly value: string }
  /** Gives a property as a property element. */
  | { readonly action: 'put'; readonly property: string; readonly markup: string }
  /** Adds a last child. */
  | { readonly action: 'append'; readonly markup: string }
  /** Puts the element in a new one, after `markup`. Its x:Key goes to the new one. */
  | { readonly action: 'wrap'; readonly type: string; readonly markup: string }
  /** Changes its type and children. Its attributes stay, except those in `without`. */
  | {
      readonly action: 'retype';
      readonly type: string;
      readonly markup: string;
      readonly without: readonly string[];
    }
  /** Moves it among its siblings. */
  | { readonly action: 'move'; readonly to: 'start' | 'end' }
  | { readonly action: 'remove' };

/** A change, and where its element starts. */
export type Edit = Change & { readonly file: string; readonly line: number; readonly column: number };

/** An undefined item is a change that cannot be written. A fix that has one gets no edits at all. */
export type Edits = readonly (Edit | undefined)[];

/** A change to an object's element, or undefined if the object is in no file. */
export function edit({ location }: Changeable, change: Change): Edit | undefined {
  return location && { file: location.file, line: location.line, column: location.column, ...change };
}

/** XAML attributes by name. */
export type Attributes = Readonly<Record<string, string>>;

/** The edits that give an object these attributes. */
export function setAll(object: Changeable, attributes: Attributes): Edits {
  return Object.entries(attributes).map(([property, value]) =>
    edit(object, { action: 'set', property, value }),
  );
}

/** Such as `Width="4" Height="3"`. */
export function formatAttributes(attributes: Attributes): string {
  return Object.entries(attributes)
    .map(([property, value]) => `${property}="${value}"`)
    .join(' ');
}

/** True for an item that is written in its collection, and is not a resource that the collection refers to. */
export function isListedOnce(object: Changeable): boolean {
  return object.holder instanceof Collection && object.holders().length === 1;
}

const LISTS = { Positions: 3, Normals: 3, TextureCoordinates: 2, TriangleIndices: 3 };
export type MeshLists = Partial<Record<keyof typeof LISTS, ArrayLike<number>>>;

/** Longer lists are not written out: the fix names the function that makes them. */
const MAX_NUMBERS = 30_000;
const MAX_QUOTED = 120;

/** A mesh's lists, by their XAML names. */
export function listsOf({
  positions,
  normals,
  textureCoordinates,
  triangleIndices,
}: MeshGeometry3D): MeshLists {
  return {
    Positions: positions.numbers,
    Normals: normals.numbers,
    ...(textureCoordinates.count > 0 && { TextureCoordinates: textureCoordinates.numbers }),
    TriangleIndices: triangleIndices.numbers,
  };
}

function written(name: keyof typeof LISTS, numbers: ArrayLike<number>): string {
  const digits = name === 'Normals' ? 4 : 12;
  return Array.from(
    numbers,
    (value, at) => (at % LISTS[name] ? ',' : ' ') + formatNumber(value, digits, name === 'Normals' ? 1 : 0),
  )
    .join('')
    .trimStart();
}

/** A fix that rewrites some of a mesh's lists. `advice` has no full stop; lists that are short follow it. */
export function rewriteMesh(
  mesh: Changeable,
  advice: string,
  lists: MeshLists,
): { fix: string; edits: Edits } {
  const entries = Object.entries(lists) as [keyof typeof LISTS, ArrayLike<number>][];
  if (entries.some(([, numbers]) => numbers.length > MAX_NUMBERS))
    return { fix: `${advice}.`, edits: [undefined] };
  const attributes = Object.fromEntries(entries.map(([name, numbers]) => [name, written(name, numbers)]));
  const text = formatAttributes(attributes);
  return {
    fix: text.length <= MAX_QUOTED ? `${advice}: ${text}.` : `${advice}.`,
    edits: setAll(mesh, attributes),
  };
}
