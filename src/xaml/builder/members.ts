import { InputError, quote, withArticle } from '../../diagnostics/input-error.js';
import { Layer } from '../../properties/cell.js';
import { List } from '../../properties/collection.js';
import {
  anything,
  Collection,
  DependencyObject,
  Property,
  ResourceDictionary,
  type ValueType,
} from '../../properties/index.js';
import { isExpression, templateContent } from '../../properties/markup.js';
import { isText, type MemberNode, type ObjectNode, type TextNode, type ValueNode } from '../syntax/nodes.js';
import { capitalized, isSubclass, nameOf, typeOf, type XamlType } from '../types/xaml-type.js';
import { buildResources, fillDictionary, mergeSource } from './dictionaries.js';
import { fieldOf, findMember, type Member } from './find-member.js';
import { misplaced } from './misplaced.js';
import { buildValue } from './objects.js';
import { Place } from './place.js';
import { located, type Scope } from './reading.js';
import { deferContent } from './templates.js';
import { collapseSpace } from './values.js';

/** Sets an object's attributes, property elements and content, in the order they are written. */
export function setMembers(object: object, node: ObjectNode, scope: Scope): void {
  const type = typeOf(object);
  const done: unknown[] = [];
  const waiting = node.members.slice();
  for (let i = 0; i < waiting.length; i++) {
    const written = waiting[i];
    try {
      if (setSpecialMember(object, written, scope)) continue;
      const member = memberFor(object, type, written, i, scope);
      if (!member) continue;
      if ('isLate' in member && i < node.members.length) {
        waiting.push(written);
        continue;
      }
      const identity = member instanceof Property ? member : member.name;
      if (done.includes(identity)) throw setTwice(`${nameOf(type)}.${capitalized(member.name)}`);
      done.push(identity);
      const layer = scope.unit.template && node.name ? Layer.parentTemplate : Layer.local;
      const target = { object, member, layer, scope };
      if (member.type === templateContent)
        assign(target, deferContent(onlyValue(written, 'a template', scope), scope), written);
      else if (member.type === ResourceDictionary) assign(target, buildResources(written, scope), written);
      else if (written.form !== 'attribute' && holdsList(object, member)) fillList(target, written);
      else {
        const value = onlyValue(written, `${nameOf(type)}.${capitalized(member.name)}`, scope);
        if (value) assign(target, buildValue(value, member.type, scope), value);
      }
    } catch (error) {
      throw located(error, scope, written.offset);
    }
  }
}

interface Target {
  readonly object: object;
  readonly member: Member;
  readonly layer: Layer;
  readonly scope: Scope;
}

function setTwice(label: string): InputError {
  return new InputError(`${label} is set twice`, {
    wayOut: 'Keep one of the two, and keep children together.',
  });
}

/** The children of a dictionary or a collection, and a dictionary's Source. */
function setSpecialMember(object: object, written: MemberNode, scope: Scope): boolean {
  const isContent = written.form === 'content';
  if (object instanceof ResourceDictionary) {
    if (isContent) fillDictionary(object, written.values, scope);
    else if (written.name.toLowerCase() === 'source')
      mergeSource(object, onlyValue(written, 'Source', scope), scope);
    else return false;
    return true;
  }
  if (!isContent || !(object instanceof List)) return false;
  addItems(object as List, written.values, scope);
  return true;
}

function memberFor(
  object: object,
  type: XamlType,
  written: MemberNode,
  index: number,
  scope: Scope,
): Member | undefined {
  const { form, owner, name, offset, values } = written;
  if (name !== '') return findMember(new Place(scope, offset), type, owner, name, object);
  const key = form === 'content' ? type.contentProperty : type.positional?.at(index);
  if (key !== undefined) return type.properties?.[key] ?? fieldOf(object, key);
  if (type.standsIn) return undefined;
  if (form === 'argument') throw new InputError(`{${nameOf(type)}} takes ${index} values without a name`);
  const [first] = values;
  const example = Object.keys(type.properties ?? {})
    .map(capitalized)
    .join(', ');
  throw scope.document.source.error(
    scope.document.source.skipSpace(offset),
    `${withArticle(nameOf(type))} cannot hold ${isText(first) ? 'text' : `<${first.type.written}>`} directly`,
    `Put it in a property element, <${nameOf(type)}.Name>${example && `, where Name is one of ${example}`}.`,
  );
}

/** The value of a member that takes one at most. */
export function onlyValue({ values }: MemberNode, label: string, scope: Scope): ValueNode | undefined {
  if (values.length <= 1) return values.at(0);
  const { source } = scope.document;
  throw source.error(
    source.skipSpace(values[1].offset),
    `${label} takes one value, and this is a second`,
    'Remove it, or put both in a group such as Model3DGroup, MaterialGroup, Transform3DGroup or Grid.',
  );
}

function presentValue(object: object, member: Member): unknown {
  return member instanceof Property ? (object as DependencyObject).getValue(member) : member.get?.(object);
}

function holdsList(object: object, member: Member): boolean {
  if (isSubclass(member.type, List)) return true;
  const present =
    member instanceof Property && !member.createDefault ? undefined : presentValue(object, member);
  return present instanceof List || Array.isArray(present);
}

/** A collection's property takes items, or else one value that is the whole collection. */
function fillList(target: Target, { values }: MemberNode): void {
  const { object, member, scope } = target;
  const present = presentValue(object, member);
  if (Array.isArray(present)) {
    for (const node of values) present.push(buildValue(node, anything, scope));
    return;
  }
  const list =
    present instanceof List && !present.isFrozen
      ? (present as List)
      : (member.type.from([] as never) as List);
  const only = values.length === 1 ? values[0] : undefined;
  if (only && !isText(only)) {
    const value = buildValue(only, list.itemType, scope);
    const isWhole =
      value === null ||
      value instanceof list.constructor ||
      (isExpression(value) && !accepts(list.itemType, value));
    if (isWhole && (value !== null || list.itemType !== anything)) return assign(target, value, only);
    addItem(list, value, only, scope);
  } else if (only && !(list instanceof Collection))
    return assign(target, buildValue(only, member.type, scope), only);
  else addItems(list, values, scope);
  if (list !== present) assign(target, list, values[0]);
}

function addItems(list: List, nodes: readonly ValueNode[], scope: Scope): void {
  const keepsSpace = 'keepsSpaces' in list.constructor;
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    if (keepsSpace && isText(node)) addItem(list, spacedText(node), node, scope);
    else {
      if (keepsSpace && i > 0 && !isText(node) && node.spaceBefore)
        addItem(list, node.spaceBefore, node, scope);
      addItem(
        list,
        buildValue(
          node,
          isText(node) && list.itemType.fromMarkup === undefined ? anything : list.itemType,
          scope,
        ),
        node,
        scope,
      );
    }
  }
}

function spacedText({ text, collapsesSpace }: TextNode): string {
  return collapsesSpace ? collapseSpace(text) : text;
}

function addItem(list: List, value: unknown, node: ValueNode, scope: Scope): void {
  if (value === undefined) return;
  try {
    list.add(value as never);
  } catch (error) {
    refuse(error, value, list.itemType, node, scope);
  }
}

export function accepts(type: ValueType, value: unknown): boolean {
  try {
    type.from(value as never);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Throws for a value that its place would not take, unless that place only stands in for another. */
function refuse(
  error: unknown,
  value: unknown,
  type: ValueType,
  node: { readonly offset: number },
  scope: Scope,
): void {
  const holder = typeOf(scope.object ?? {});
  const offset = scope.document.source.skipSpace(node.offset);
  const isMisplaced = error instanceof InputError && !error.wayOut && !accepts(type, value);
  if (!isMisplaced) throw located(error, scope, offset);
  if (!holder.standsIn && !(value instanceof Object && typeOf(value).standsIn))
    throw located(misplaced(value, type, holder), scope, offset);
  if (holder.standsIn !== 'wpf')
    new Place(scope, offset).warn({
      reason: `${quote(value)} in ${withArticle(nameOf(holder))} is left out`,
    });
}

function assign(
  { object, member, layer, scope }: Target,
  value: unknown,
  node: { readonly offset: number },
): void {
  if (value === undefined) return;
  try {
    if (!(member instanceof Property)) member.set(object, member.type.from(value as never));
    else if (!(object instanceof DependencyObject))
      throw new InputError(`${quote(object)} cannot have attached properties`);
    else if (isExpression(value) && !member.options.keepsExpressions) {
      scope.unit.afterwards(() => {
        try {
          value.attachTo(object, member, layer);
        } catch (error) {
          throw located(error, scope, node.offset);
        }
      });
    } else if (layer === Layer.local) object.setValue(member, value);
    else object.cell(member).set(layer, member.convert(value));
  } catch (error) {
    refuse(error, value, member.type, node, scope);
  }
}
