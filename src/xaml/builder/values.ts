import { InputError } from '../../diagnostics/input-error.js';
import { suggestName } from '../../diagnostics/suggest.js';
import { Color } from '../../math/index.js';
import { double, type ValueType } from '../../properties/index.js';
import type { MemberNode, TextNode } from '../syntax/nodes.js';
import { capitalized, keyFor, nameOf, type XamlType } from '../types/xaml-type.js';
import { onlyValue } from './members.js';
import { buildValue } from './objects.js';
import { Place } from './place.js';
import { located, type Scope } from './reading.js';

export function collapseSpace(text: string): string {
  return text.replace(/[ \t\r\n]+/g, ' ');
}

/** Reads an attribute, or the text between two tags, as a value of that type. */
export function convertText(node: TextNode, type: ValueType, scope: Scope): unknown {
  const { text, offset, collapsesSpace } = node;
  if (!collapsesSpace) return new Place(scope, offset).convert(type, text);
  const leading = text.search(/[^ \t\r\n]/);
  const start = scope.document.source.skipSpace(offset);
  const trimmed = text.slice(leading).trimEnd();
  // Other types read any white space, and their errors point into the text as it is written.
  const isWords = type.typeName === 'String' || type.typeName === 'Object';
  return new Place(scope, start).convert(type, isWords ? collapseSpace(trimmed) : trimmed);
}

/** An immutable value that is written part by part, as in `<Point3D X="1" Y="2" />`. */
export function buildFromParts(
  type: XamlType,
  parts: readonly string[],
  members: readonly MemberNode[],
  scope: Scope,
): unknown {
  const names = type === Color ? [...parts, ...parts.map((part) => `sc${part.toUpperCase()}`)] : parts;
  const keys = Object.fromEntries(names.map((name) => [name, true]));
  const given = new Map<string, number>();
  for (const member of members) {
    try {
      const part = keyFor(member.name, keys, scope.document.ignoresCase);
      if (part === undefined) {
        throw new InputError(`${nameOf(type)} has no property ${member.name || 'for content'}`, {
          wayOut: suggestName(member.name, names.map(capitalized)),
        });
      }
      const value = onlyValue(member, scope);
      given.set(part, double.from(((value && buildValue(value, double, scope)) ?? 0) as number));
    } catch (error) {
      throw located(error, scope, member.offset);
    }
  }
  if (type === Color) return colorFromParts(given);
  const Type = type as new (...numbers: number[]) => Record<string, number>;
  const defaults = new Type();
  return new Type(...parts.map((part) => given.get(part) ?? defaults[part]));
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
