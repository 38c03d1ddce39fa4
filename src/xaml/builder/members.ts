import { InputError, quote, withArticle } from '../../diagnostics/input-error.js';
import { capitalized } from '../../properties/letter-case.js';
import { ValueLayer } from '../../properties/cell.js';
import { List } from '../../properties/collection.js';
import { DependencyObject, Property, ResourceDictionary } from '../../properties/index.js';
import { templateContent } from '../../properties/markup.js';
import { isText, type MemberNode, type ObjectNode } from '../syntax/nodes.js';
import { nameOf, typeOf, type XamlType } from '../types/xaml-type.js';
import { assign, type Target } from './assign.js';
import { buildResources, fillDictionary, mergeSource } from './dictionaries.js';
import { fieldOf, findMember, type Member } from './find-member.js';
import { addItems, adoptList, fillArray, listOf, setItemOrCollection, mayBeCollection } from './lists.js';
import { NodeContext } from './node-context.js';
import { withLocation, type Scope } from './builder.js';
import { onlyValue } from './values.js';

/** Sets an object's attributes, property elements and content, in the order they are written. */
export function setMembers(object: object, node: ObjectNode, scope: Scope): void {
  const waiting = scope.component?.handlersFirst(node.members) ?? node.members.slice();
  const progress: Progress = { node, waiting, done: [] };
  for (let i = 0; i < progress.waiting.length; i++) {
    const written = progress.waiting[i];
    try {
      if (written.form === 'content' && object instanceof List)
        addItems(object as List, written.values, scope);
      else if (written.form === 'content' && object instanceof ResourceDictionary)
        fillDictionary(object, written.values, scope);
      else {
        const target = targetFor(object, progress, i, scope);
        if (!target) continue;
        const list = written.form === 'attribute' ? undefined : listOf(target);
        if (!list) setSingleValue(target, written);
        else if (Array.isArray(list)) fillArray(list, written.values, scope);
        else if (mayBeCollection(list, written.values)) setItemOrCollection(target, list, written.values[0]);
        else {
          addItems(list, written.values, scope);
          adoptList(target, list, written.offset);
        }
      }
    } catch (error) {
      throw withLocation(error, scope, written.offset);
    }
  }
}

interface Progress {
  readonly node: ObjectNode;
  /** The members to set, in order. A member that must be set last is appended again. */
  readonly waiting: MemberNode[];
  readonly done: unknown[];
}

/** The target for the member at `index`. Undefined if the member has been handled, skipped or postponed. */
function targetFor(
  object: object,
  { node, waiting, done }: Progress,
  index: number,
  scope: Scope,
): Target | undefined {
  const written = waiting[index];
  if (object instanceof ResourceDictionary && /^source$/i.test(written.name)) {
    mergeSource(object, onlyValue(written, scope), scope);
    return undefined;
  }
  const type = typeOf(object);
  const member = memberFor(object, type, written, index, scope);
  if (member instanceof Property) {
    if (!(object instanceof DependencyObject))
      throw new InputError(`${quote(object)} cannot have attached properties`);
    member.checkSettable();
  }
  if (!member || ('takesTextOnly' in member && !written.values.every(isText)))
    scope.builder.types.fallbacks.skipValues(written.values, scope);
  else if ('isLate' in member && index < node.members.length) waiting.push(written);
  else {
    const identity = member instanceof Property ? member : member.name;
    if (done.includes(identity)) {
      throw new InputError(`${nameOf(type)}.${capitalized(member.name)} is set twice`, {
        wayOut: 'Keep one of the two, and keep children together.',
      });
    }
    done.push(identity);
    // A template's triggers can target only named objects. Their values go in a layer that triggers override.
    return {
      object,
      member,
      layer: scope.nameScope.template && node.name ? ValueLayer.parentTemplate : ValueLayer.local,
      scope,
    };
  }
  return undefined;
}

function setSingleValue(target: Target, written: MemberNode): void {
  const { member, scope } = target;
  const isResources = member.type === ResourceDictionary;
  const node = isResources ? undefined : onlyValue(written, scope);
  if (isResources) assign(target, buildResources(written, scope), written.offset);
  if (!node) return;
  if (member.type === templateContent)
    assign(target, scope.builder.types.fallbacks.deferContent(node, scope), node.offset);
  else if (scope.nameScope.template && written.form === 'attribute')
    assign(target, scope.builder.types.fallbacks.buildInTemplate(node, member.type, scope), node.offset);
  else assign(target, scope.builder.buildValue(node, member.type, scope), node.offset);
}

function memberFor(
  object: object,
  type: XamlType,
  written: MemberNode,
  index: number,
  scope: Scope,
): Member | undefined {
  const { form, owner, name, offset, values } = written;
  if (name !== '')
    return findMember(
      new NodeContext(scope, offset),
      type,
      owner,
      name,
      object,
      scope.component?.namesMethod(written),
    );
  const content = typeof type.contentProperty === 'string' ? type.contentProperty : type.contentName;
  const key = form === 'content' ? content : type.positional?.at(index);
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
