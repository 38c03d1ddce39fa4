import { Brush } from '../../paint/brushes/brush.js';
import { Transform } from '../../paint/brushes/transforms.js';
import { InputError, quote, withArticle } from '../../diagnostics/input-error.js';
import { checkLimit } from '../../diagnostics/limits.js';
import { Changeable } from '../../properties/changeable.js';
import { List } from '../../properties/collection.js';
import { DependencyObject, type ValueType } from '../../properties/index.js';
import { type MarkupHooks, setTemplatedParent } from '../../properties/markup.js';
import { LEFT_OUT } from '../../properties/names.js';
import { Geometry3D, Material, Rotation3D } from '../../scene/index.js';
import { Transform3D, Transformable } from '../../scene/transforms.js';
import { WPF } from '../syntax/namespaces.js';
import { isText, type ObjectNode, type TextNode, type ValueNode } from '../syntax/nodes.js';
import { modernType } from '../types/prerelease.js';
import { isSubclass, isValueType, nameOf, type XamlType } from '../types/xaml-type.js';
import { setMembers } from './members.js';
import { Place } from './place.js';
import { located, type Scope, scopeInside } from './reading.js';
import { isWorthBuilding, passOverValues, standInFor } from './unknown-elements.js';
import { buildFromParts, convertText } from './values.js';

/**
 * The value of a node in a place that takes `wanted`. Undefined if it is left out.
 * This, `setMembers` and `addItems` recur for each level of a file, so their other work is kept out of their frames.
 */
export function buildValue(node: ValueNode, wanted: ValueType, scope: Scope): unknown {
  if (isText(node)) return convertText(node, wanted, scope);
  const place = placeOf(node, scope);
  try {
    scope.reading.depth++;
    const type = typeToBuild(node, wanted, place);
    if (!type) return undefined;
    if (isWrittenAsValue(type, node)) return declare(buildSimpleValue(type, node, place.scope), node, scope);
    const object = beginObject(type, node, place);
    setMembers(object, node, scopeInside(place.scope, object));
    object.endInit?.(place);
    return object.provideValue ? object.provideValue(place) : object;
  } catch (error) {
    throw located(error, scope, node.offset);
  } finally {
    scope.reading.depth--;
  }
}

function placeOf({ prefixes, offset }: ObjectNode, scope: Scope): Place {
  return new Place(prefixes === scope.prefixes ? scope : { ...scope, prefixes }, offset);
}

function typeToBuild(node: ObjectNode, wanted: ValueType, place: Place): XamlType | undefined {
  const { scope } = place;
  checkLimit(place.limits, 'elementDepth', scope.reading.depth);
  scope.reading.countIfCopy(node, scope);
  const found = place.findType(node.type) ?? standInFor(node, wanted, scope);
  const type = found && scope.document.ignoresCase ? modernType(found, node, wanted) : found;
  if (type && (type.standsIn !== 'wpf' || scope.isUnseen || isWorthBuilding(type, place))) return type;
  if (!type && node.name && !scope.unit.names.has(node.name.text))
    scope.unit.names.set(node.name.text, LEFT_OUT);
  passOverValues(type ? [node] : node.members.flatMap(({ values }) => values), scope);
  return undefined;
}

function beginObject(type: XamlType, node: ObjectNode, place: Place): MarkupHooks {
  const object = instantiate(type, node);
  const parent = place.scope.unit.template?.parent;
  if (object instanceof Changeable) object.location = place.location;
  if (parent && object instanceof DependencyObject) setTemplatedParent(object, parent);
  declare(object, node, place.scope);
  return object;
}

/** True for immutable values, and for objects such as `<Brush>Red</Brush>` that text alone makes. */
function isWrittenAsValue(type: XamlType, node: ObjectNode): type is XamlType & ValueType {
  if (!isValueType(type) || !('typeName' in type)) return false;
  if (!isSubclass(type, Changeable)) return true;
  const content = type.contentName === undefined ? undefined : type.properties?.[type.contentName].type;
  const holdsText = content && (!isSubclass(content, List) || 'keepsSpaces' in content);
  return !holdsText && onlyText(node) !== undefined;
}

function onlyText({ members }: ObjectNode): TextNode | undefined {
  const values = members.length === 1 && members[0].name === '' ? members[0].values : [];
  return values.length === 1 && isText(values[0]) ? values[0] : undefined;
}

/** What an element such as `<sys:Double />` stands for, where that is not 0. */
const EMPTY_TEXT: Readonly<Partial<Record<string, string>>> = { String: '', Boolean: 'False' };

function buildSimpleValue(type: XamlType & ValueType, node: ObjectNode, scope: Scope): unknown {
  const { members, offset } = node;
  const text = onlyText(node);
  if (text) return convertText(text, type, scope);
  if (type.parts) return buildFromParts(type, type.parts, members, scope);
  if (members.length === 0)
    return convertText({ text: EMPTY_TEXT[type.typeName] ?? '0', offset }, type, scope);
  throw new InputError(`${withArticle(type.typeName)} has no properties or children`, {
    wayOut: `Write its value as text: <${node.type.written}>...</${node.type.written}>.`,
  });
}

function instantiate(type: XamlType, { type: { written } }: ObjectNode): object {
  if (type.prototype && !type.isAbstract) return new (type as new () => object)();
  throw new InputError(`<${written}> cannot be made as it stands`, {
    wayOut: type.prototype
      ? `Use one of the kinds of ${nameOf(type)}.`
      : `Use its members, with {x:Static ${written}.Name}.`,
  });
}

/** These take x:Name, but unlike 2D elements and timelines, have no Name of their own. */
const NAMELESS = [Transformable, Transform3D, Rotation3D, Material, Geometry3D, Brush, Transform];

function declare(
  object: unknown,
  { name, type }: ObjectNode,
  { unit, hasWeakNames, document }: Scope,
): unknown {
  if (!name) return object;
  if (!(object instanceof DependencyObject)) {
    if (object instanceof Object && 'name' in object) Reflect.set(object, 'name', name.text);
    return object;
  }
  const { text, offset } = name;
  if (
    name.isPlain &&
    !document.ignoresCase &&
    type.namespace === WPF &&
    NAMELESS.some((kind) => object instanceof kind)
  )
    throw document.source.error(offset, `${object.typeName} has no property Name`, 'Write x:Name.');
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
