import { suggestName } from '../../diagnostics/suggest.js';
import type { ClassOf } from '../../properties/value-types.js';
import { isWordList } from '../types/wpf-catalog.js';
import { capitalized, keyFor, nameOf, type XamlType } from '../types/xaml-type.js';
import type { Place } from './place.js';

/** Statics that belong to this library's workings, and are no members in XAML. */
const MACHINERY = new Set(
  'properties unsetValues prototype positional parts packing choices itemType instancesOf typeName contentName isAbstract affects standsIn'.split(
    ' ',
  ),
);
/** Classes with more statics in .NET than are kept here. */
const INCOMPLETE = /^(SystemFonts|SystemParameters|DateTime)$/;

/** What `{x:Static Type.Name}` gives. Undefined if it is left out. */
export function findStatic(type: XamlType, name: string, place: Place): unknown {
  const typeName = nameOf(type);
  const isMember = (key: string): boolean =>
    !MACHINERY.has(key) && typeof Reflect.get(type, key) !== 'function';
  const key =
    keyFor(name, type, place.scope.document.ignoresCase) ??
    (Object.keys(type).includes(name) ? name : undefined);
  if (key !== undefined && !(key in Function) && isMember(key)) return Reflect.get(type, key);
  if (isWordList(typeName)) return name;
  if (type.properties && name.endsWith('Property'))
    return place.resolveProperty(name.slice(0, -'Property'.length), type as ClassOf<unknown>);
  if (/Commands$/.test(typeName) || (type.properties && name.endsWith('Command'))) return undefined;
  const reason = `${typeName}.${name} is not implemented, so it is left out`;
  if (type.standsIn ?? (INCOMPLETE.test(typeName) || (type.properties && name.endsWith('Key'))))
    place.warn({ reason });
  else {
    const known = Object.keys(type).filter(isMember).map(capitalized);
    place.lack(`${typeName} has no static member ${name}`, () => suggestName(name, known));
  }
  return undefined;
}
