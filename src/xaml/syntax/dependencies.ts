import { InputError } from '../../diagnostics/input-error.js';
import { type Prefixes, type TypeName, WPF, XAML } from './namespaces.js';
import { isText, type ObjectNode, type TextNode, valueOf } from './nodes.js';

/**
 * The types, dictionaries and resources that a file needs. They are loaded first, so that building is
 * synchronous.
 */
export interface Dependencies {
  readonly typeNames: readonly TypeName[];
  /** For each type, the names of the members that are set on it. Another type's member is written `Owner.Name`. */
  readonly memberNames: ReadonlyMap<TypeName, ReadonlySet<string>>;
  readonly dictionarySources: readonly TextNode[];
  /** The files that FileModelVisual3D elements name. */
  readonly modelSources: readonly string[];
  /** The resource keys that are plain text. */
  readonly usedKeys: ReadonlySet<string>;
  readonly definedKeys: ReadonlySet<string>;
}

/** Whether a Page, Window or UserControl has content other than an element, and so needs a ContentPresenter. */
function needsPresenter(node: ObjectNode): boolean {
  if (!/^(Page|Window|UserControl)$/i.test(node.type.name)) return false;
  const content = valueOf(node, 'Content', true);
  if (valueOf(node, 'ContentTemplate')) return true;
  return content !== undefined && (isText(content) || /Binding|Resource|String/.test(content.type.name));
}

/** Walks a parsed file and lists what it needs. */
export function findDependencies(root: ObjectNode): Dependencies {
  const typeNames = new Set<TypeName>();
  const memberNames = new Map<TypeName, Set<string>>();
  const dictionarySources: TextNode[] = [];
  const modelSources: string[] = [];
  const [usedKeys, definedKeys] = [new Set<string>(), new Set<string>()];

  function addWritten(written: string, prefixes: Prefixes): void {
    try {
      typeNames.add(prefixes.typeName(written.trim()));
    } catch (error) {
      // An undeclared prefix is reported when its value is built.
      if (!(error instanceof InputError)) throw error;
    }
  }

  const waiting = [root];
  for (let node; (node = waiting.pop());) {
    const { type, key, members, prefixes } = node;
    typeNames.add(type);
    if (key && isText(key)) definedKeys.add(key.text);
    else if (key) waiting.push(key);
    let names = memberNames.get(type);
    if (!names) memberNames.set(type, (names = new Set()));
    for (const { owner, name, values } of members) {
      if (owner) typeNames.add(owner);
      if (name) names.add(owner && owner.name !== type.name ? `${owner.name}.${name}` : name);
      for (const value of values) {
        if (!isText(value)) waiting.push(value);
        else if (type.namespace === XAML && /^(Type|Static)(Extension)?$/i.test(type.name))
          addWritten(value.text.split('.')[0], prefixes);
        else if (name === 'TargetProperty')
          for (const [, written] of value.text.matchAll(/\(([^().]+)\./g)) addWritten(written, prefixes);
      }
    }
    const model = type.name === 'FileModelVisual3D' && valueOf(node, 'Source');
    if (model && isText(model) && model.text.trim()) modelSources.push(model.text);
    if (type.namespace !== WPF) continue;
    if (needsPresenter(node)) typeNames.add({ ...type, name: 'ContentPresenter' });
    if (/^ResourceDictionary$/i.test(type.name)) {
      const source = valueOf(node, 'Source');
      if (source && isText(source)) dictionarySources.push(source);
    } else if (/^(Static|Dynamic)Resource(Extension)?$/i.test(type.name)) {
      const used = valueOf(node, 'ResourceKey', true);
      if (used && isText(used)) usedKeys.add(used.text);
    }
  }
  return { typeNames: [...typeNames], memberNames, dictionarySources, modelSources, usedKeys, definedKeys };
}
