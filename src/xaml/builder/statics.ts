import { suggestName } from '../../diagnostics/suggest.js';
import { capitalized } from '../../properties/letter-case.js';
import type { ClassOf } from '../../properties/value-types.js';
import { isWordList } from '../types/wpf-catalog.js';
import { keyFor, nameOf, type XamlType } from '../types/xaml-type.js';
import type { NodeContext } from './node-context.js';

/** Static fields that this library uses internally, and that x:Static must not find. */
const INTERNAL_STATICS = new Set(
  'properties unsetValues prototype positional parts packing choices itemType instancesOf typeName contentName isAbstract affects standsIn'.split(
    ' ',
  ),
);
/** Classes with more statics in .NET than are kept here. */
const INCOMPLETE = /^(SystemFonts|SystemParameters|DateTime)$/;

/** The value of `{x:Static Type.Name}`. Undefined if the member is left out. */
export function findStatic(type: XamlType, name: string, context: NodeContext): unknown {
  const typeName = nameOf(type);
  const isMember = (key: string): boolean =>
    !INTERNAL_STATICS.has(key) && typeof Reflect.get(type, key) !== 'function';
  const key =
    keyFor(name, type, context.scope.document.ignoresCase) ??
    (Object.keys(type).includes(name) ? name : undefined);
  if (key !== undefined && !(key in Function) && isMember(key)) return Reflect.get(type, key);
  if (isWordList(typeName)) return name;
  if (type.properties && name.endsWith('Property'))
    return context.resolveProperty(name.slice(0, -'Property'.length), type as ClassOf<unknown>);
  if (/Commands$/.test(typeName) || (type.properties && name.endsWith('Command'))) return undefined;
  const reason = `${typeName}.${name} is not implemented, so it is left out`;
  if (type.standsIn ?? (INCOMPLETE.test(typeName) || (type.properties && name.endsWith('Key'))))
    context.warn({ reason });
  else {
    const known = Object.keys(type).filter(isMember).map(capitalized);
    context.reportMissing(`${typeName} has no static member ${name}`, () => suggestName(name, known));
  }
  return undefined;
}
