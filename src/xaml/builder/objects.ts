import { InputError, quote, withArticle } from '../../diagnostics/input-error.js';
import { checkLimit } from '../../diagnostics/limits.js';
import { Changeable } from '../../properties/changeable.js';
import { DependencyObject, ResourceDictionary, type ValueType } from '../../properties/index.js';
import { type MarkupHooks, setTemplatedParent } from '../../properties/markup.js';
import { Placeholder } from '../../ui/core/placeholder.js';
import { isText, type ObjectNode, type TextNode, type ValueNode } from '../syntax/nodes.js';
import { showsInPicture } from '../types/wpf-catalog.js';
import { isValueType, nameOf, type XamlType } from '../types/xaml-type.js';
import { onlyValue, setMembers } from './members.js';
import { Place } from './place.js';
import { located, type Scope, scopeInside } from './reading.js';
import { standInFor } from './unknown-elements.js';
import { buildFromParts, convertText } from './values.js';

/** The value of a node in a place that takes `wanted`. Undefined if it is left out. */
export function buildValue(node: ValueNode, wanted: ValueType, outer: Scope): unknown {
  if (isText(node)) return convertText(node, wanted, outer);
  const { reading, unit, document } = outer;
  const scope = node.prefixes === outer.prefixes ? outer : { ...outer, prefixes: node.prefixes };
  const { building } = reading;
  reading.building = unit;
  try {
    checkLimit(reading.limits, 'elementDepth', ++reading.depth);
    if (unit.isCopy) checkLimit(reading.limits, 'copies', ++unit.copies.count);
    const place = new Place(scope, node.offset);
    const type = place.findType(node.type) ?? standInFor(node, wanted, scope);
    if (!type || !isWorthBuilding(type, place)) return undefined;
    if (isWrittenAsValue(type, node)) return declare(buildSimpleValue(type, node, scope), node, scope);
    const object: MarkupHooks = instantiate(type, node);
    if (object instanceof Changeable) object.location = document.source.locate(node.offset);
    if (unit.template?.parent && object instanceof DependencyObject)
      setTemplatedParent(object, unit.template.parent);
    declare(object, node, scope);
    setMembers(object, node, scopeInside(scope, object));
    object.endInit?.(place);
    return object.provideValue ? object.provideValue(place) : object;
  } catch (error) {
    throw located(error, scope, node.offset);
  } finally {
    reading.depth--;
    reading.building = building;
  }
}

/** Warns of one of WPF's types that is not implemented. Elements are built all the same, for their place. */
function isWorthBuilding(type: XamlType, place: Place): boolean {
  if (type.standsIn !== 'wpf') return true;
  const base = Object.getPrototypeOf(type) as XamlType;
  const outcome = base === DependencyObject ? 'left out' : `treated as ${withArticle(nameOf(base))}`;
  // A placeholder gives its own warning.
  if (base !== Placeholder && showsInPicture(nameOf(type)))
    place.warn({ reason: `${nameOf(type)} is not implemented, so it is ${outcome}` });
  return base !== DependencyObject;
}

/** True for immutable values, and for objects such as `<Brush>Red</Brush>` that text alone makes. */
function isWrittenAsValue(type: XamlType, { members }: ObjectNode): boolean {
  if (!isValueType(type)) return false;
  if (typeof type !== 'function' || (type as XamlType).parts) return true;
  const [only] = members;
  return (
    members.length === 1 &&
    only.name === '' &&
    only.values.length === 1 &&
    isText(only.values[0]) &&
    !(type as XamlType).contentProperty &&
    type !== (ResourceDictionary as XamlType)
  );
}

function buildSimpleValue(type: XamlType, { members, offset }: ObjectNode, scope: Scope): unknown {
  const text =
    members.length === 1 && members[0].name === '' ? onlyValue(members[0], nameOf(type), scope) : undefined;
  if (text && isText(text)) return convertText(text, type as ValueType, scope);
  if (type.parts)
    return buildFromParts(type, type.parts, members, scope, (member, partType) => {
      const value = onlyValue(member, member.name, scope);
      return value && buildValue(value, partType, scope);
    });
  if (members.length === 0)
    return convertText(
      { text: nameOf(type) === 'String' ? '' : nameOf(type) === 'Boolean' ? 'False' : '0', offset },
      type as ValueType,
      scope,
    );
  throw new InputError(
    `${withArticle(nameOf(type))} is written as text between its tags, and has no properties`,
  );
}

function instantiate(type: XamlType, node: ObjectNode): object {
  if (typeof type === 'function' && !(type as XamlType).isAbstract) return new (type as new () => object)();
  throw new InputError(`<${node.type.written}> cannot be made as it stands`, {
    wayOut:
      typeof type === 'function'
        ? `Use one of the kinds of ${nameOf(type)}.`
        : `Use its members, with {x:Static ${node.type.written}.Name}.`,
  });
}

function declare(
  object: unknown,
  { name }: { readonly name?: TextNode },
  { unit, hasWeakNames, document }: Scope,
): unknown {
  if (!name || !(object instanceof DependencyObject)) return object;
  const { text, offset } = name;
  const other = unit.names.get(text);
  object.name = text;
  if (other && hasWeakNames) return object;
  if (other && !unit.weakNames.delete(text)) {
    const where = other.location ? ` on line ${other.location.line}` : '';
    throw document.source.error(
      offset,
      `the name ${quote(text)} is already used${where}`,
      'Give one of the two another name.',
    );
  }
  if (hasWeakNames) unit.weakNames.add(text);
  unit.names.set(text, object);
  return object;
}
