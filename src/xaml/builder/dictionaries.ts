import { InputError, quote } from '../../diagnostics/input-error.js';
import { checkLimit } from '../../diagnostics/limits.js';
import { anything, DependencyObject, ResourceDictionary } from '../../properties/index.js';
import { resourcesOf, UnsharedResource } from '../../properties/resources.js';
import { type LoadedDocument, Unavailable } from '../linked-files.js';
import { isText, type MemberNode, type ObjectNode, type ValueNode } from '../syntax/nodes.js';
import { Application } from '../types/language.js';
import { isSubclass, nameOf } from '../types/xaml-type.js';
import { NodeContext } from './node-context.js';
import { withLocation, type Scope, scopeInside, NameScope } from './builder.js';

/** Builds the value of a Resources property, which holds either entries or one whole dictionary. */
export function buildResources({ form, values }: MemberNode, scope: Scope): unknown {
  const only = values.length === 1 ? values[0] : undefined;
  if (only && !isText(only) && !only.key) {
    const type = scope.builder.types.find(only.type, scope.document.ignoresCase);
    if (form === 'attribute' || (type && isSubclass(type, ResourceDictionary)))
      return scope.builder.buildValue(only, ResourceDictionary, scope);
  }
  const dictionary = new ResourceDictionary();
  fillDictionary(dictionary, values, scopeInside(scope, dictionary));
  return dictionary;
}

/** Builds each entry and adds it under its x:Key or its implicit key. */
export function fillDictionary(
  dictionary: ResourceDictionary,
  entries: readonly ValueNode[],
  scope: Scope,
): void {
  const { source } = scope.document;
  for (const node of entries) {
    if (isText(node))
      throw source.error(source.skipSpace(node.offset), 'a dictionary cannot hold bare text', 'Remove it.');
    let key = node.key && scope.builder.buildValue(node.key, anything, scope);
    if (scope.defersResources && !node.key && !(key = implicitKeyOf(node, scope))) continue;
    const value = scope.defersResources
      ? deferred(node, { ...scope, isOptional: !node.key })
      : scope.builder.buildValue(node, anything, scope);
    if (value === undefined) scope.builder.leftOutKeys.add(key);
    if (value === undefined || (node.key && key === undefined)) continue;
    key ??= value instanceof Object && 'implicitKey' in value ? value.implicitKey : undefined;
    if (key === undefined || key === null)
      throw source.error(
        node.offset,
        `this ${node.type.written} is a resource, so it needs a key`,
        'Add x:Key="name".',
      );
    if (dictionary.hasOwn(key) && !(scope.defersResources && !node.key)) {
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

/** The key of a style or template that has no x:Key, found without building its content. */
function implicitKeyOf(node: ObjectNode, scope: Scope): unknown {
  const members = node.members.filter(({ name }) => /^(TargetType|DataType)$/.test(name));
  const header = scope.builder.buildValue({ ...node, name: undefined, members }, anything, scope);
  const key = header instanceof Object && 'implicitKey' in header ? header.implicitKey : undefined;
  // A window's x:Class derives from Window, so a style for Window never reaches it, even if no code is given.
  return key instanceof Object && /^(Window|Page|UserControl)$/.test(nameOf(key)) && !scope.builder.code
    ? undefined
    : key;
}

/** An entry with x:Shared="False", which is built again for each use. */
function unshared(node: ObjectNode, scope: Scope): UnsharedResource {
  return new UnsharedResource(() => {
    const nameScope = new NameScope();
    const value = scope.builder.buildValue(node, anything, { ...scope, nameScope, isCopy: true });
    scope.nameScope.whenComplete(() => nameScope.finish());
    return value;
  });
}

/** An entry that is built when it is first used. */
function deferred(node: ObjectNode, outer: Scope): UnsharedResource {
  const scope = { ...outer, defersResources: false, isHidden: false };
  if (node.isUnshared) return unshared(node, scope);
  let made: { value: unknown } | undefined;
  return new UnsharedResource(() => {
    if (!made) {
      // While the entry is being built, a reference to its own key must fall through to an outer dictionary.
      made = { value: undefined };
      made.value = scope.builder.buildValue(node, anything, scope);
    }
    return made.value;
  });
}

/** Merges in the file that a dictionary's Source names. */
export function mergeSource(
  dictionary: ResourceDictionary,
  source: ValueNode | undefined,
  scope: Scope,
): void {
  if (!source || !isText(source)) throw new InputError("a dictionary's Source must be written out as text");
  const { builder } = scope;
  const context = new NodeContext(scope, source.offset);
  const document = builder.files.sources.get(source);
  try {
    builder.dictionaryDepth++;
    // A file beyond the depth limit was never read, so it has no document.
    checkLimit(builder.limits, 'dictionaryDepth', document ? builder.dictionaryDepth : Infinity);
    if (document instanceof Unavailable)
      context.reportMissing(document.error.reason, () => document.error.wayOut);
    else if (document) dictionary.mergedDictionaries.add(buildDictionaryFile(document, scope));
  } catch (error) {
    throw withLocation(error, scope, source.offset);
  } finally {
    builder.dictionaryDepth--;
  }
}

/**
 * Builds a dictionary file, once however often it is included. The file sees the resources around its first
 * use.
 */
export function buildDictionaryFile(document: LoadedDocument, outer: Scope): ResourceDictionary {
  const { dictionaries } = outer.builder;
  const { root, source } = document;
  const known = dictionaries.get(document);
  if (known) return known;
  if (dictionaries.has(document))
    throw new InputError(`${source.file} includes itself`, {
      wayOut: 'Remove this Source, or move what both need to a third file.',
    });
  dictionaries.set(document, undefined);
  const nameScope = new NameScope();
  const built = outer.builder.buildValue(root, anything, {
    ...outer,
    document,
    nameScope,
    prefixes: root.prefixes,
    component: undefined,
  });
  outer.nameScope.whenComplete(() => nameScope.finish());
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
