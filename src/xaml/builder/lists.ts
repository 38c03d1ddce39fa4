import { List } from '../../properties/collection.js';
import { anything, Collection, type DependencyObject, Property } from '../../properties/index.js';
import { isExpression } from '../../properties/markup.js';
import { isText, type ValueNode } from '../syntax/nodes.js';
import { isSubclass } from '../types/xaml-type.js';
import { accepts, assign, refuse, type Target } from './assign.js';
import type { Scope } from './builder.js';
import { collapseSpace } from './values.js';

/** The collection to which a member's children are added, or undefined if it takes a single value. */
export function listOf({ object, member }: Target): List | unknown[] | undefined {
  const isList = isSubclass(member.type, List);
  if (member instanceof Property && !isList && !member.createDefault) return undefined;
  const present = presentValue({ object, member });
  if (Array.isArray(present) || (present instanceof List && !present.isFrozen))
    return present as List | unknown[];
  return isList ? (member.type.from([] as never) as List) : undefined;
}

function presentValue({ object, member }: Pick<Target, 'object' | 'member'>): unknown {
  return member instanceof Property ? (object as DependencyObject).getValue(member) : member.get?.(object);
}

/** Appends the values of `nodes` to a plain class's array. */
export function fillArray(array: unknown[], nodes: readonly ValueNode[], scope: Scope): void {
  for (const node of nodes) {
    const item = scope.builder.buildValue(node, anything, scope);
    if (item !== undefined) array.push(item);
  }
}

/** Whether the one value written for a collection property may be the collection itself, and not an item. */
export function mayBeCollection(list: List, nodes: readonly ValueNode[]): boolean {
  return nodes.length === 1 && !(isText(nodes[0]) && list instanceof Collection);
}

/**
 * Builds a collection property's only value, and then assigns it if it is a collection or adds it if it is an
 * item.
 */
export function setItemOrCollection(target: Target, list: List, node: ValueNode): void {
  const value = target.scope.builder.buildValue(
    node,
    isText(node) ? target.member.type : list.itemType,
    target.scope,
  );
  const isCollection =
    value instanceof list.constructor ||
    ((value === null || isExpression(value)) && !accepts(list.itemType, value));
  if (isCollection) {
    assign(target, value, node.offset);
    return;
  }
  addItem(list, value, node, target.scope);
  adoptList(target, list, node.offset);
}

/** Assigns `list` to the member, unless the member already holds that list. */
export function adoptList(target: Target, list: List, offset: number): void {
  if (list !== presentValue(target)) assign(target, list, offset);
}

/** Builds the children of an element and adds them to `list`. */
export function addItems(list: List, nodes: readonly ValueNode[], scope: Scope): void {
  for (let i = 0; i < nodes.length; i++) {
    addText(list, nodes, i, scope);
    if (!isText(nodes[i]))
      addItem(list, scope.builder.buildValue(nodes[i], list.itemType, scope), nodes[i], scope);
  }
}

function addText(list: List, nodes: readonly ValueNode[], index: number, scope: Scope): void {
  const node = nodes[index];
  if ('keepsSpaces' in list.constructor) addItem(list, spacedText(nodes, index) || undefined, node, scope);
  else if (isText(node))
    addItem(
      list,
      scope.builder.buildValue(node, list.itemType.fromMarkup ? list.itemType : anything, scope),
      node,
      scope,
    );
}

/**
 * For inline content: the text at `index`, or the space before the element there. Spaces at either end and
 * beside a LineBreak are dropped.
 */
function spacedText(nodes: readonly ValueNode[], index: number): string {
  const isEdge = (at: number): boolean => {
    const neighbour = at < 0 ? undefined : nodes.at(at);
    return !neighbour || (!isText(neighbour) && /^LineBreak$/i.test(neighbour.type.name));
  };
  const node = nodes[index];
  if (!isText(node)) return isEdge(index - 1) || isEdge(index) ? '' : (node.spaceBefore ?? '');
  if (!node.collapsesSpace) return node.text;
  let text = collapseSpace(node.text);
  if (isEdge(index - 1)) text = text.replace(/^ /, '');
  return isEdge(index + 1) ? text.replace(/ $/, '') : text;
}

function addItem(list: List, value: unknown, node: ValueNode, scope: Scope): void {
  if (value === undefined) return;
  try {
    list.add(value as never);
  } catch (error) {
    refuse(error, value, list.itemType, node.offset, scope);
  }
}
