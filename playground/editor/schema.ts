// The elements and attributes that XAML allows, read from the classes' declarations.
import { attachedPropertiesOf, type Property } from '../../src/properties/property.js';
import type { ValueType } from '../../src/properties/value-types.js';
import { canonicalNamespace, WPF } from '../../src/xaml/syntax/namespaces.js';
import { BUILT_IN_TABLES } from '../../src/xaml/types/tables.js';
import { attachedPropertyOf, ownPropertyOf, type XamlType } from '../../src/xaml/types/xaml-type.js';

const NAMESPACE_DECLARATION = /\sxmlns(?::([\w.-]+))?\s*=\s*["']([^"']*)/g;

async function typesIn(namespace: string): Promise<[string, XamlType][]> {
  const tables = (BUILT_IN_TABLES.get(namespace) ?? []).flatMap((group) => group());
  return (await Promise.all(tables.map(async (table) => table)))
    .flatMap((table) => Object.entries(table))
    .filter(
      (entry): entry is [string, XamlType] =>
        /^[A-Z]/.test(entry[0]) && typeof entry[1] === 'function' && 'typeName' in entry[1],
    );
}

/** The names of a class and its bases, nearest first. */
export function classNamesOf(type: XamlType): string[] {
  const base = Object.getPrototypeOf(type) as XamlType;
  return [...new Set([type.typeName ?? '', ...(base.typeName ? classNamesOf(base) : [])])];
}

function itemTypeOf(type: object): ValueType | undefined {
  return (type as { itemType?: ValueType }).itemType;
}

/** The types of one document, by the names that its prefixes give them. */
export class XamlSchema {
  private constructor(readonly types: ReadonlyMap<string, XamlType>) {}

  static async of(xaml: string): Promise<XamlSchema> {
    const namespaces = new Map([['', WPF]]);
    for (const [, prefix, uri] of xaml.matchAll(NAMESPACE_DECLARATION))
      namespaces.set(prefix ? `${prefix}:` : '', canonicalNamespace(uri));
    const types = new Map<string, XamlType>();
    for (const [prefix, namespace] of namespaces)
      for (const [name, type] of await typesIn(namespace)) types.set(prefix + name, type);
    return new XamlSchema(types);
  }

  /** What `name` means on the element `tag`: `Width`, or with its owner, `Grid.Row`. */
  property(name: string, tag = ''): Property | undefined {
    const [member, owner = tag] = name.split('.').reverse();
    const type = this.types.get(owner);
    return type && (ownPropertyOf(type, member, false) ?? attachedPropertyOf(type, member, false));
  }

  propertiesOf(tag: string): Property[] {
    return Object.values(this.types.get(tag)?.properties ?? {});
  }

  /** The attached properties, each with its name as XAML writes it, such as Grid.Row. */
  attachedProperties(): [string, Property][] {
    return [...this.types].flatMap(([owner, type]) =>
      attachedPropertiesOf(type).map((property): [string, Property] => [
        `${owner}.${property.xamlName}`,
        property,
      ]),
    );
  }

  /** The types that can be children of the element `tag`. If that cannot be determined, all types are returned. */
  childrenOf(tag: string): [string, XamlType][] {
    const all = [...this.types].filter(([, type]) => !type.isAbstract);
    const parent = this.types.get(tag);
    const content = parent ? parent.properties?.[parent.contentName ?? ''] : this.property(tag);
    const holder = content?.type ?? parent;
    if (!holder) return all;
    const wanted = [content?.type.typeName, itemTypeOf(holder)?.typeName];
    const fitting = all.filter(([, type]) => classNamesOf(type).some((name) => wanted.includes(name)));
    const takesNothing = !content && !itemTypeOf(holder) && parent?.properties;
    return takesNothing || (fitting.length > 0 && !wanted.includes('ResourceDictionary')) ? fitting : all;
  }
}
