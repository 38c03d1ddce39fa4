import { typeHolders } from '../../properties/markup.js';
import type * as Fallbacks from '../builder/fallbacks.js';
import type { Dependencies } from '../syntax/dependencies.js';
import { canonicalNamespace, type TypeName, WPF, XAML } from '../syntax/namespaces.js';
import { BASIC_3D_TYPES, BUILT_IN_TABLES, type TableGroup } from './tables.js';
import { ownPropertyOf, type TypeTable, type XamlType } from './xaml-type.js';

/** An application's own classes, by namespace and then by name. */
export type OwnTypes = Readonly<Record<string, TypeTable>>;

/** The types of one namespace that have been loaded so far. */
class Namespace {
  readonly types = new Map<string, XamlType>();
  private loadedGroups = 0;
  private loading = Promise.resolve();

  constructor(private readonly groups: readonly TableGroup[]) {}

  /** Loads tables until `isEnough`, or until none is left. */
  load(isEnough: () => boolean): Promise<void> {
    const loadMore = async (): Promise<void> => {
      while (this.loadedGroups < this.groups.length && !isEnough()) {
        for (const table of await Promise.all(this.groups[this.loadedGroups]().map(async (table) => table))) {
          for (const [name, type] of Object.entries(table)) {
            if (!(type instanceof Object && 'typeName' in type && /^[A-Z]/.test(name))) continue;
            this.types.set(name, type as XamlType);
            typeHolders.add(type);
          }
        }
        this.loadedGroups++;
      }
    };
    return (this.loading = this.loading.then(loadMore, loadMore));
  }
}

const builtIn = new Map([...BUILT_IN_TABLES].map(([uri, groups]) => [uri, new Namespace(groups)]));

/** Whether a file uses only the basic 3D types and their declared properties, and so can never need a fallback. */
function isBasic3D({ typeNames, memberNames }: Dependencies): boolean {
  return typeNames.every((typeName) => {
    const isBasic = typeName.namespace === WPF && Object.hasOwn(BASIC_3D_TYPES, typeName.name);
    const members = [...(memberNames.get(typeName) ?? [])];
    return (
      isBasic &&
      members.every((name) => ownPropertyOf(BASIC_3D_TYPES[typeName.name] as XamlType, name, false))
    );
  });
}

/** Finds what the names in one scene's files stand for. */
export class TypeFinder {
  private readonly own = new Map<string, Map<string, XamlType>>();
  private readonly found = new Map<TypeName, XamlType>();
  private loadedFallbacks: typeof Fallbacks | undefined;

  /** `codeTypes` are the exports of the application's code, which serve every namespace but WPF's and XAML's. */
  constructor(
    ownTypes: OwnTypes = {},
    private readonly codeTypes?: ReadonlyMap<string, XamlType>,
  ) {
    for (const [uri, table] of Object.entries(ownTypes)) {
      const namespace = canonicalNamespace(uri);
      const types = Object.entries(table).filter(
        (entry): entry is [string, XamlType] => entry[1] instanceof Object,
      );
      this.own.set(namespace, new Map([...(this.own.get(namespace) ?? []), ...types]));
    }
  }

  readonly understands = (namespace: string): boolean => this.own.has(namespace) || builtIn.has(namespace);

  /** The code for what goes beyond a basic 3D scene. `prepare` has loaded it if a file may need it. */
  get fallbacks(): typeof Fallbacks {
    if (!this.loadedFallbacks) throw new Error('The fallbacks of the XAML reader have not been loaded.');
    return this.loadedFallbacks;
  }

  async loadFallbacks(): Promise<void> {
    this.loadedFallbacks ??= await import('../builder/fallbacks.js');
  }

  /**
   * Loads the tables that hold a file's types, so that `find` need not wait. With code, all tables are loaded, because
   * they tell this library's classes from the application's.
   */
  async prepare(file: Dependencies, ignoresCase: boolean): Promise<void> {
    if (ignoresCase || this.codeTypes || this.own.has(WPF) || !isBasic3D(file)) await this.loadFallbacks();
    for (const [uri, namespace] of builtIn) {
      const wanted = file.typeNames.filter((name) => name.namespace === uri);
      await namespace.load(
        () => !this.codeTypes && wanted.every((name) => this.findImplemented(name, ignoresCase)),
      );
    }
  }

  find(name: TypeName, ignoresCase: boolean): XamlType | undefined {
    let type = this.found.get(name);
    if (type) return type;
    type = this.findImplemented(name, ignoresCase) ?? this.findInWpf(name, ignoresCase);
    if (type) this.found.set(name, type);
    return type;
  }

  /** The known names in a namespace, for suggesting a correction. */
  namesIn(namespace: string): string[] {
    const tables = [
      this.own.get(namespace),
      builtIn.get(namespace)?.types,
      this.codeTypesIn(namespace),
      namespace === WPF ? this.fallbacks.wpfClasses() : undefined,
    ];
    return tables.flatMap((table) => [...(table?.keys() ?? [])]);
  }

  private codeTypesIn(namespace: string): ReadonlyMap<string, XamlType> | undefined {
    return namespace === WPF || namespace === XAML ? undefined : this.codeTypes;
  }

  private findImplemented({ namespace, name }: TypeName, ignoresCase: boolean): XamlType | undefined {
    const tables = [
      this.own.get(namespace),
      builtIn.get(namespace)?.types,
      this.codeTypesIn(namespace),
      namespace === WPF ? this.loadedFallbacks?.PRERELEASE_TYPES : undefined,
    ];
    for (const spelling of [name, `${name}Extension`, name.replace(/Extension$/, '')]) {
      for (const table of tables) {
        const type = table && lookUp(table, spelling, ignoresCase);
        if (type) return type;
      }
    }
    return undefined;
  }

  private findInWpf({ namespace, name }: TypeName, ignoresCase: boolean): XamlType | undefined {
    if (namespace !== WPF) return undefined;
    const { wpfClasses, wpfStandIn } = this.fallbacks;
    const known = lookUp(wpfClasses(), name, ignoresCase) ?? wpfClasses().get(`${name}Extension`);
    return known && wpfStandIn(known.name, builtIn.get(WPF)?.types);
  }
}

function lookUp<Value>(
  table: ReadonlyMap<string, Value>,
  name: string,
  ignoresCase: boolean,
): Value | undefined {
  const exact = table.get(name);
  if (exact !== undefined || !ignoresCase) return exact;
  const lower = name.toLowerCase();
  for (const key of table.keys())
    if (key.length === name.length && key.toLowerCase() === lower) return table.get(key);
  return undefined;
}
