import { InputError, quote, withArticle } from '../../diagnostics/input-error.js';
import { Layer } from '../../properties/cell.js';
import { List } from '../../properties/collection.js';
import { Property, ResourceDictionary } from '../../properties/index.js';
import { templateContent } from '../../properties/markup.js';
import { isText, type MemberNode, type ObjectNode, type ValueNode } from '../syntax/nodes.js';
import { capitalized, nameOf, typeOf, type XamlType } from '../types/xaml-type.js';
import { assign } from './assign.js';
import { buildResources, fillDictionary, mergeSource } from './dictionaries.js';
import { fieldOf, findMember, type Member } from './find-member.js';
import { addItems, fillList, listOf } from './lists.js';
import { buildValue } from './objects.js';
import { Place } from './place.js';
import { located, type Scope } from './reading.js';
import { deferContent } from './templates.js';
import { passOverValues } from './unknown-elements.js';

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
      if (!member) passOverValues(written.values, scope);
      else if ('isLate' in member && i < node.members.length) waiting.push(written);
      else {
        const identity = member instanceof Property ? member : member.name;
        if (done.includes(identity)) throw setTwice(type, member);
        done.push(identity);
        // Only a named object can be the target of its template's triggers, which must win.
        const layer = scope.unit.template && node.name ? Layer.parentTemplate : Layer.local;
        const target = { object, member, layer, scope };
        const list = written.form === 'attribute' ? undefined : listOf(target);
        if (list) fillList(target, list, written.values);
        else if (member.type === ResourceDictionary)
          assign(target, buildResources(written, scope), written.offset);
        else {
          const value = onlyValue(written, scope);
          if (member.type === templateContent)
            assign(target, value && deferContent(value, scope), written.offset);
          else if (value) assign(target, buildValue(value, member.type, scope), value.offset);
        }
      }
    } catch (error) {
      throw located(error, scope, written.offset);
    }
  }
}

function setTwice(type: XamlType, member: Member): InputError {
  return new InputError(`${nameOf(type)}.${capitalized(member.name)} is set twice`, {
    wayOut: 'Keep one of the two, and keep children together.',
  });
}

/** The children of a dictionary or a collection, and a dictionary's Source. */
function setSpecialMember(object: object, written: MemberNode, scope: Scope): boolean {
  const isContent = written.form === 'content';
  if (object instanceof ResourceDictionary) {
    if (isContent) fillDictionary(object, written.values, scope);
    else if (written.name.toLowerCase() === 'source') mergeSource(object, onlyValue(written, scope), scope);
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
export function onlyValue({ name, values }: MemberNode, scope: Scope): ValueNode | undefined {
  if (values.length <= 1) return values.at(0);
  const { source } = scope.document;
  throw source.error(
    source.skipSpace(values[1].offset),
    `${name || `the content of ${quote(scope.object)}`} takes one value, and this is a second`,
    'Remove it, or put both in a group such as Model3DGroup, MaterialGroup, Transform3DGroup or Grid.',
  );
}
