import { Brush } from '../../paint/brushes/brush.js';
import { Transform } from '../../paint/brushes/transforms.js';
import { InputError, quote, withArticle } from '../../diagnostics/input-error.js';
import { checkLimit } from '../../diagnostics/limits.js';
import { Changeable } from '../../properties/changeable.js';
import { List } from '../../properties/collection.js';
import { DependencyObject, type ValueType } from '../../properties/index.js';
import { type MarkupHooks, setTemplatedParent, typeHolders } from '../../properties/markup.js';
import { LEFT_OUT } from '../../properties/names.js';
import { Geometry3D, Material, Rotation3D } from '../../scene/index.js';
import { Transform3D, Transformable } from '../../scene/transforms.js';
import { WPF } from '../syntax/namespaces.js';
import { isText, type ObjectNode, type TextNode, type ValueNode } from '../syntax/nodes.js';
import { isSubclass, isValueType, nameOf, type XamlType } from '../types/xaml-type.js';
import { setMembers } from './members.js';
import { NodeContext } from './node-context.js';
import { withLocation, type Scope, scopeInside } from './builder.js';
import { buildFromParts, convertText } from './values.js';

/**
 * Builds the value of a node for a member of type `wanted`. Undefined means that the node is left out.
 * This function, `setMembers` and `addItems` recurse once for each level of a file. They leave all other work to
 * helpers, which keeps their stack frames small enough for deeply nested files.
 */
export function buildValue(node: ValueNode, wanted: ValueType, scope: Scope): unknown {
  if (isText(node)) return convertText(node, wanted, scope);
  const context = contextOf(node, scope);
  try {
    scope.builder.depth++;
    const type = typeToBuild(node, wanted, context);
    if (!type) return undefined;
    if (isWrittenAsValue(type, node))
      return registerName(buildSimpleValue(type, node, context.scope), node, scope);
    const object = beginObject(type, node, context);
    setMembers(object, node, scopeInside(context.scope, object));
    object.endInit?.(context);
    return object.provideValue ? object.provideValue(context) : object;
  } catch (error) {
    throw withLocation(error, scope, node.offset);
  } finally {
    scope.builder.depth--;
  }
}

function contextOf({ prefixes, offset }: ObjectNode, scope: Scope): NodeContext {
  return new NodeContext(prefixes === scope.prefixes ? scope : { ...scope, prefixes }, offset);
}

function typeToBuild(node: ObjectNode, wanted: ValueType, context: NodeContext): XamlType | undefined {
  const { scope } = context;
  checkLimit(context.limits, 'elementDepth', scope.builder.depth);
  scope.builder.countIfCopy(node, scope);
  const found = context.findType(node.type) ?? context.fallbacks.standInFor(node, wanted, scope);
  const type =
    found && scope.document.ignoresCase ? context.fallbacks.modernType(found, node, wanted) : found;
  if (type && (type.standsIn !== 'wpf' || scope.isHidden || context.fallbacks.isWorthBuilding(type, context)))
    return type;
  if (!type && node.name && !scope.nameScope.names.has(node.name.text))
    scope.nameScope.names.set(node.name.text, LEFT_OUT);
  context.fallbacks.skipValues(type ? [node] : node.members.flatMap(({ values }) => values), scope);
  return undefined;
}

function beginObject(type: XamlType, node: ObjectNode, context: NodeContext): MarkupHooks {
  const { component, document } = context.scope;
  const object = component && node === document.root ? component.instance : instantiate(type, node);
  const parent = context.scope.nameScope.template?.parent;
  if (object instanceof Changeable) object.location = context.location;
  if (parent && object instanceof DependencyObject) setTemplatedParent(object, parent);
  registerName(object, node, context.scope);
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

/** The text of an empty element such as `<sys:String />`. For any other type it is 0. */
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
  // An application's class inherits the flag from an abstract base, such as UIElement3D, without being abstract.
  const isAbstract = type.isAbstract && (typeHolders.has(type) || type.name === type.typeName);
  if (type.prototype && !isAbstract) return new (type as new () => object)();
  throw new InputError(`<${written}> cannot be created as an element`, {
    wayOut: type.prototype
      ? `Use one of the kinds of ${nameOf(type)}.`
      : `Use its members, with {x:Static ${written}.Name}.`,
  });
}

/** These classes take x:Name but, unlike 2D elements and timelines, have no Name property in WPF. */
const NAMELESS = [Transformable, Transform3D, Rotation3D, Material, Geometry3D, Brush, Transform];

function registerName(
  object: unknown,
  { name, type }: ObjectNode,
  { nameScope, hasRepeatableNames, document }: Scope,
): unknown {
  if (!name) return object;
  const { fieldOwner } = nameScope;
  if (fieldOwner && !(hasRepeatableNames && nameScope.names.has(name.text)))
    fieldOwner.setField(name.text, object);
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
  const other = nameScope.names.get(text);
  object.name = text;
  if (other && hasRepeatableNames) return object;
  if (other && !nameScope.repeatableNames.delete(text)) {
    const where = other.location ? ` on line ${other.location.line}` : '';
    throw document.source.error(
      offset,
      `the name ${quote(text)} is already used${where}`,
      'Give one of the two another name.',
    );
  }
  if (hasRepeatableNames) nameScope.repeatableNames.add(text);
  nameScope.names.set(text, object);
  return object;
}
