import { InputError, quote } from '../../diagnostics/input-error.js';
import { checkLimit } from '../../diagnostics/limits.js';
import { anything, DependencyObject, ResourceDictionary } from '../../properties/index.js';
import { resourcesOf, UnsharedResource } from '../../properties/resources.js';
import { type SurveyedDocument, Unavailable } from '../linked-files.js';
import { isText, type MemberNode, type ObjectNode, type ValueNode } from '../syntax/nodes.js';
import { Application } from '../types/language.js';
import { isSubclass, nameOf } from '../types/xaml-type.js';
import { buildValue } from './objects.js';
import { Place } from './place.js';
import { located, type Scope, scopeInside, Unit } from './reading.js';

/** A Resources property holds entries, or else one whole dictionary. */
export function buildResources({ form, values }: MemberNode, scope: Scope): unknown {
  const only = values.length === 1 ? values[0] : undefined;
  if (only && !isText(only) && !only.key) {
    const type = scope.reading.types.find(only.type, scope.document.ignoresCase);
    if (form === 'attribute' || (type && isSubclass(type, ResourceDictionary)))
      return buildValue(only, ResourceDictionary, scope);
  }
  const dictionary = new ResourceDictionary();
  fillDictionary(dictionary, values, scopeInside(scope, dictionary));
  return dictionary;
}

export function fillDictionary(
  dictionary: ResourceDictionary,
  entries: readonly ValueNode[],
  scope: Scope,
): void {
  const { source } = scope.document;
  for (const node of entries) {
    if (isText(node))
      throw source.error(source.skipSpace(node.offset), 'a dictionary cannot hold bare text', 'Remove it.');
    let key = node.key && buildValue(node.key, anything, scope);
    // An application's implicit styles are no resource that a file asks for.
    if (scope.defersResources && !node.key) continue;
    const value = scope.defersResources ? deferred(node, scope) : buildValue(node, anything, scope);
    if (value === undefined) scope.reading.leftOutKeys.add(key);
    if (value === undefined || (node.key && key === undefined)) continue;
    key ??= value instanceof Object && 'implicitKey' in value ? value.implicitKey : undefined;
    if (key === undefined || key === null)
      throw source.error(
        node.offset,
        `this ${node.type.written} is a resource, so it needs a key`,
        'Add x:Key="name".',
      );
    if (dictionary.hasOwn(key)) {
      const reason = `the key ${typeof key === 'function' ? nameOf(key) : quote(key)} is already in this dictionary`;
      throw source.error(
        node.key?.offset ?? node.offset,
        reason,
        'Remove one of the two, or give it another x:Key.',
      );
    }
    dictionary.set(key, node.isUnshared && !scope.defersResources ? unshared(node, scope) : value);
  }
}

function unshared(node: ObjectNode, scope: Scope): UnsharedResource {
  return new UnsharedResource(() => {
    const unit = new Unit();
    const value = buildValue(node, anything, { ...scope, unit, isCopy: true });
    scope.unit.afterwards(() => unit.finish());
    return value;
  });
}

function deferred(node: ObjectNode, outer: Scope): UnsharedResource {
  const scope = { ...outer, defersResources: false, isUnseen: false };
  if (node.isUnshared) return unshared(node, scope);
  let made: { value: unknown } | undefined;
  return new UnsharedResource(() => {
    if (!made) {
      // An entry that asks for its own key means one further out.
      made = { value: undefined };
      made.value = buildValue(node, anything, scope);
    }
    return made.value;
  });
}

export function mergeSource(
  dictionary: ResourceDictionary,
  source: ValueNode | undefined,
  scope: Scope,
): void {
  if (!source || !isText(source)) throw new InputError("a dictionary's Source must be written out as text");
  const { reading } = scope;
  const place = new Place(scope, source.offset);
  const document = reading.files.sources.get(source);
  try {
    reading.dictionaryDepth++;
    // A file past the limit has not been read.
    checkLimit(reading.limits, 'dictionaryDepth', document ? reading.dictionaryDepth : Infinity);
    if (document instanceof Unavailable) place.lack(document.error.reason, () => document.error.wayOut);
    else if (document) dictionary.mergedDictionaries.add(buildDictionaryFile(document, scope));
  } catch (error) {
    throw located(error, scope, source.offset);
  } finally {
    reading.dictionaryDepth--;
  }
}

/** A file is built once, however often it is included. It sees the resources around its first use. */
export function buildDictionaryFile(document: SurveyedDocument, outer: Scope): ResourceDictionary {
  const { dictionaries } = outer.reading;
  const { root, source } = document;
  const known = dictionaries.get(document);
  if (known) return known;
  if (dictionaries.has(document))
    throw new InputError(`${source.file} includes itself`, {
      wayOut: 'Remove this Source, or move what both need to a third file.',
    });
  dictionaries.set(document, undefined);
  const unit = new Unit();
  const built = buildValue(root, anything, { ...outer, document, unit, prefixes: root.prefixes });
  outer.unit.afterwards(() => unit.finish());
  const dictionary =
    built instanceof Application || (outer.defersResources && built instanceof DependencyObject)
      ? (resourcesOf(built) ?? new ResourceDictionary())
      : built;
  if (!(dictionary instanceof ResourceDictionary))
    throw source.error(
      root.offset,
      'this file is used as a dictionary, but its root is not one',
      'Make the root a <ResourceDictionary>.',
    );
  dictionaries.set(document, dictionary);
  return dictionary;
}
