import { InputError } from '../../diagnostics/input-error.js';
import { suggestName } from '../../diagnostics/suggest.js';

export const WPF = 'http://schemas.microsoft.com/winfx/2006/xaml/presentation';
export const XAML = 'http://schemas.microsoft.com/winfx/2006/xaml';
export const SYSTEM = 'clr-namespace:System';
export const OWN = 'urn:viewport3d';
export const HELIX = 'http://helix-toolkit.org/wpf';
export const COMPATIBILITY = 'http://schemas.openxmlformats.org/markup-compatibility/2006';
export const XML = 'http://www.w3.org/XML/1998/namespace';
/** The namespace of attributes that only a designer or the compiler reads. */
export const DESIGN_TIME = 'http://schemas.microsoft.com/expression/blend/2008';

const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/^(net|win)fx\/200[679]\/xaml\/presentation$|^winfx\/avalon\/2005$|^200[345]\/(xaml|avalon)$/, WPF],
  [/^winfx\/2006\/xaml$|^winfx\/xaml\/2005$/, XAML],
  [/^winfx\/markup-compatibility\/2005$/, COMPATIBILITY],
  [/^expression\/(blend|interactivedesigner)\/\d+$|\/presentation\/options$/, DESIGN_TIME],
];

/** The standard URI of a namespace that has several spellings. A CLR namespace loses its assembly. */
export function canonicalNamespace(uri: string): string {
  if (uri === '') return WPF;
  if (uri === 'Definition') return XAML;
  const clr = /^(?:clr-namespace|using):\s*([^;]*)/.exec(uri)?.[1].trim();
  if (/^HelixToolkit(\.Wpf(\.(TDx)?Input)?)?$/.test(clr ?? '') || uri === 'http://helixtoolkit.codeplex.com')
    return HELIX;
  if (clr !== undefined) {
    const isWpf = /^System\.Windows(\.(Controls|Data|Documents|Input|Media|Shapes|Shell)\b.*)?$/.test(clr);
    return isWpf ? WPF : `clr-namespace:${clr}`;
  }
  const path = /^https?:\/\/schemas\.microsoft\.com\/(.*?)\/?$/.exec(uri)?.[1] ?? '';
  return SPELLINGS.find(([pattern]) => pattern.test(path))?.[1] ?? uri;
}

/** A type's name in a file, with its prefix resolved. */
export interface TypeName {
  readonly namespace: string;
  readonly name: string;
  /** The name as written, with its prefix. */
  readonly written: string;
}

const USUAL_PREFIXES: Readonly<Partial<Record<string, string>>> = { x: XAML, def: XAML, mc: COMPATIBILITY };

/** The prefixes in force at an element. */
export class Prefixes {
  private readonly typeNames = new Map<string, TypeName>();

  /** With `implied`, the usual prefixes need no declaration, as in snippets that have no xmlns. */
  constructor(
    private readonly declared: ReadonlyMap<string, string>,
    private readonly outer?: Prefixes,
    private readonly implied = false,
  ) {}

  namespaceOf(prefix: string): string {
    for (let scope = this as Prefixes | undefined; scope; scope = scope.outer) {
      const namespace = scope.declared.get(prefix) ?? (scope.implied && USUAL_PREFIXES[prefix.toLowerCase()]);
      if (typeof namespace === 'string') return namespace;
    }
    if (prefix === '') return WPF;
    if (prefix === 'xml') return XML;
    const known: string[] = [];
    for (let scope = this as Prefixes | undefined; scope; scope = scope.outer)
      for (const declared of scope.declared.keys()) known.push(declared);
    const usual = USUAL_PREFIXES[prefix];
    throw new InputError(`the prefix ${prefix}: is not declared`, {
      wayOut:
        typeof usual === 'string'
          ? `Add xmlns:${prefix}="${usual}" to the root element.`
          : `Add xmlns:${prefix}="..." to the root element. ${suggestName(prefix, known.filter(Boolean)) ?? ''}`,
    });
  }

  /** Resolves a name. Equal spellings give the same object, which later look-ups use as a cache key. */
  typeName(written: string): TypeName {
    let known = this.typeNames.get(written);
    if (!known) {
      const colon = written.indexOf(':');
      const namespace = this.namespaceOf(written.slice(0, Math.max(colon, 0)));
      this.typeNames.set(written, (known = { namespace, name: written.slice(colon + 1), written }));
    }
    return known;
  }
}
