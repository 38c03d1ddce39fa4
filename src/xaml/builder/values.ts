import { InputError, quote } from '../../diagnostics/input-error.js';
import { suggestName } from '../../diagnostics/suggest.js';
import { capitalized } from '../../properties/letter-case.js';
import { Color, Point, Point3D, Rect, Rect3D, Size, Size3D } from '../../math/index.js';
import { Tuple } from '../../math/tuple.js';
import { double, type ValueType } from '../../properties/index.js';
import type { MemberNode, TextNode, ValueNode } from '../syntax/nodes.js';
import { primitives } from '../types/system.js';
import { keyFor, nameOf, type XamlType } from '../types/xaml-type.js';
import { NodeContext } from './node-context.js';
import { withLocation, type Scope } from './builder.js';

/** The value of a member that takes one at most. */
export function onlyValue({ name, values }: MemberNode, scope: Scope): ValueNode | undefined {
  if (values.length <= 1) return values.at(0);
  const { source } = scope.document;
  throw source.error(
    source.skipSpace(values[1].offset),
    `${name || `the content of ${quote(scope.object)}`} takes one value, and this is a second`,
    'Remove it, or put both in a group such as Model3DGroup, MaterialGroup, Transform3DGroup or Grid.',
  );
}

/** Turns each run of XML white space into one space. */
export function collapseSpace(text: string): string {
  return text.replace(/[ \t\r\n]+/g, ' ');
}

/** Reads an attribute, or the text between two tags, as a value of that type. */
export function convertText(node: TextNode, type: ValueType, scope: Scope): unknown {
  const { text, offset, collapsesSpace } = node;
  if (!collapsesSpace) return new NodeContext(scope, offset).convert(type, text);
  const leading = text.search(/[^ \t\r\n]/);
  const start = scope.document.source.skipSpace(offset);
  const trimmed = text.slice(leading).trimEnd();
  // Other types accept any white space, and collapsing it would shift the positions in their errors.
  const isWords = type.typeName === 'String' || type.typeName === 'Object';
  return new NodeContext(scope, start).convert(type, isWords ? collapseSpace(trimmed) : trimmed);
}

/** An immutable value that is written part by part, as in `<Point3D X="1" Y="2" />`. */
export function buildFromParts(
  type: XamlType,
  parts: readonly string[],
  members: readonly MemberNode[],
  scope: Scope,
): unknown {
  const groups = partsByMember(type, parts);
  const given = new Map<string, number>();
  for (const member of members) {
    try {
      const key = keyFor(member.name, groups, scope.document.ignoresCase);
      if (key === undefined) {
        throw new InputError(`${nameOf(type)} has no property ${member.name || 'for content'}`, {
          wayOut: suggestName(member.name, Object.keys(groups).map(capitalized)),
        });
      }
      const [valueType, names] = groups[key];
      const node = onlyValue(member, scope);
      const built = node && scope.builder.buildValue(node, valueType, scope);
      if (built === undefined) continue;
      const value = valueType.from(built as never);
      const numbers = value instanceof Tuple ? value.toArray() : [value as number];
      for (const [i, name] of names.entries()) given.set(name, numbers[i]);
    } catch (error) {
      throw withLocation(error, scope, member.offset);
    }
  }
  if (type === Color) return colorFromParts(given);
  const Type = type as new (...numbers: number[]) => Record<string, number>;
  const defaults = new Type();
  return new Type(...parts.map((part) => given.get(part) ?? defaults[part]));
}

/** For each member that XAML may set: its type, and the parts that it gives. */
function partsByMember(
  type: XamlType,
  parts: readonly string[],
): Record<string, readonly [ValueType, readonly string[]]> {
  const each = (names: readonly string[], partType: ValueType): ReturnType<typeof partsByMember> =>
    Object.fromEntries(names.map((name) => [name, [partType, [name]]]));
  if (type === Color)
    return { ...each(parts, primitives.Byte), ...each(['scA', 'scR', 'scG', 'scB'], double) };
  const [context, size] = type === Rect ? [Point, Size] : type === Rect3D ? [Point3D, Size3D] : [];
  const half = parts.length / 2;
  return {
    ...each(parts, double),
    ...(context && size && { location: [context, parts.slice(0, half)], size: [size, parts.slice(half)] }),
  };
}

function colorFromParts(given: ReadonlyMap<string, number>): Color {
  const [a, r, g, b] = Color.parts.map((part) => given.get(part) ?? 0);
  const bytes = Color.fromArgb(a, r, g, b);
  if (![...given.keys()].some((part) => part.startsWith('sc'))) return bytes;
  const [scA, scR, scG, scB] = (['scA', 'scR', 'scG', 'scB'] as const).map(
    (part) => given.get(part) ?? bytes[part],
  );
  return Color.fromScRgb(scA, scR, scG, scB);
}
