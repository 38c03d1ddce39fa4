import { InputError, type Problem, quote, type SourceLocation } from '../../diagnostics/input-error.js';
import type { Limits } from '../../diagnostics/limits.js';
import { nearestName, suggestName } from '../../diagnostics/suggest.js';
import { type DependencyObject, Property, type ValueType } from '../../properties/index.js';
import type { DecodedImage, MarkupContext } from '../../properties/markup.js';
import { resourcesOf, SystemResourceKey } from '../../properties/resources.js';
import type { ClassOf } from '../../properties/value-types.js';
import { FrameworkElement } from '../../ui/core/index.js';
import { Unavailable } from '../linked-files.js';
import { type TypeName, WPF } from '../syntax/namespaces.js';
import { isWordList } from '../types/wpf-catalog.js';
import {
  attachedPropertyOf,
  capitalized,
  keyFor,
  nameOf,
  standIn,
  type XamlType,
} from '../types/xaml-type.js';
import { findMember } from './find-member.js';
import { located, type Scope } from './reading.js';

/** Statics that belong to this library's workings, and are no members in XAML. */
const MACHINERY =
  /^(properties|unsetValues|prototype|positional|parts|packing|choices|itemType|instancesOf|typeName|contentProperty|isAbstract|affects|name|length)$/;

/** A place in a file, with all that can be seen from it. */
export class Place implements MarkupContext {
  constructor(
    readonly scope: Scope,
    private readonly offset: number,
  ) {}

  get location(): SourceLocation {
    return this.scope.document.source.locate(this.offset);
  }

  get limits(): Limits {
    return this.scope.reading.limits;
  }

  *ancestors(): Iterable<object> {
    for (let scope = this.scope as Scope | undefined; scope; scope = scope.parent)
      if (scope.object) yield scope.object;
  }

  warn({ reason, wayOut, location = this.location }: Problem): void {
    this.scope.reading.warn({ reason, wayOut, location });
  }

  /** Refuses the file for want of something that it needs, or when lenient, goes on without. */
  lack({ reason, wayOut }: Problem): undefined {
    if (this.scope.reading.isLenient) return void this.warn({ reason: `${reason}, so it is left out` });
    const ways = [wayOut, 'To draw the rest without it, use --lenient.'];
    throw new InputError(reason, { location: this.location, wayOut: ways.filter(Boolean).join(' ') });
  }

  /** Undefined if it is unknown and the reading is lenient. */
  findType(name: TypeName): XamlType | undefined {
    const { reading, document } = this.scope;
    const type = reading.types.find(name, document.ignoresCase);
    if (type) return type;
    const nearest = nearestName(name.name, reading.types.namesIn(name.namespace));
    const registration = `Register a class for it with the option types: { '${name.namespace}': { ${name.name} } }.`;
    this.lack({
      reason: `the type ${name.written} is unknown`,
      wayOut: nearest
        ? `Did you mean ${nearest}?`
        : name.namespace === WPF
          ? 'WPF has no such type.'
          : registration,
    });
    return undefined;
  }

  resolveType(written: string): ClassOf<unknown> {
    const name = this.placed(() => this.scope.prefixes.typeName(written));
    const { unknownTypes } = this.scope.reading;
    const key = `${name.namespace} ${name.name}`;
    // A class that is only referred to, as by a style for it, has no objects here and so changes no picture.
    const isForeign = !this.scope.reading.types.understands(name.namespace);
    if (isForeign) this.warn({ reason: `the type ${written} is unknown, so nothing is of that type` });
    let type = (isForeign ? undefined : this.findType(name)) ?? unknownTypes.get(key);
    if (!type) unknownTypes.set(key, (type = standIn(name.name, 'unknown', FrameworkElement)));
    return type as ClassOf<unknown>;
  }

  resolveProperty(written: string, owner?: ClassOf<unknown>): Property | undefined {
    return this.placed(() => {
      const dot = written.lastIndexOf('.');
      const type = dot < 0 ? owner : this.resolveType(written.slice(0, dot).trim());
      if (!type) {
        throw new InputError(`it is not clear whose property ${written} is`, {
          wayOut: `Set TargetType, or name the class, as in Control.${written}.`,
        });
      }
      const member = findMember(this, type, undefined, written.slice(dot + 1));
      return member instanceof Property ? member : undefined;
    });
  }

  convert<Value>(type: ValueType<Value>, text: string): Value {
    try {
      return type.fromMarkup ? type.fromMarkup(text, this) : type.from(text as never);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw error.at(this.scope.document.source.locateWithin(this.offset, error.offset ?? 0));
    }
  }

  loadImage(uri: string, use: (image: DecodedImage) => void): void {
    const { reading, document } = this.scope;
    reading.files.loadImage(uri, document.source.file, (image) => {
      if (image instanceof Unavailable) this.lack(image.error);
      else this.placed(() => use(image));
    });
  }

  findStaticResource(key: unknown): unknown {
    const { reading } = this.scope;
    if (key === undefined) return undefined;
    const dictionaries = [];
    for (let scope = this.scope.withResources; scope; scope = scope.parent?.withResources) {
      const dictionary = scope.object && resourcesOf(scope.object);
      const value = dictionary?.get(key);
      if (value !== undefined) return value;
      if (dictionary) dictionaries.push(dictionary);
    }
    const value = reading.application.get(key);
    if (value !== undefined || reading.leftOutKeys.has(key)) return value;
    if (key instanceof SystemResourceKey) return key.value;
    // A class's key finds its default style, which every control here has anyway.
    if (typeof key === 'function') return null;
    const visible = [...dictionaries, reading.application].flatMap((dictionary) => [...dictionary.keys()]);
    const wayOut = this.scope.document.definedKeys.has(key as string)
      ? 'Define it earlier in the file, in the Resources of an element around this one.'
      : (suggestName(
          typeof key === 'string' ? key : '',
          visible.filter((known) => typeof known === 'string'),
        ) ?? 'Define it in Resources, or name a dictionary that has it with --resources FILE.');
    this.lack({ reason: `the resource ${quote(key)} is not defined here`, wayOut });
    return undefined;
  }

  findStatic(owner: string | XamlType, name: string): unknown {
    const type = typeof owner === 'string' ? this.findType(this.scope.prefixes.typeName(owner)) : owner;
    if (!type) return undefined;
    const typeName = nameOf(type);
    const key = keyFor(name, type, this.scope.document.ignoresCase) ?? (name in type ? name : undefined);
    const value: unknown = key === undefined ? attachedPropertyOf(type, name, false) : Reflect.get(type, key);
    if (
      value !== undefined &&
      !MACHINERY.test(key ?? '') &&
      (typeof value !== 'function' || 'typeName' in value)
    )
      return value;
    if (isWordList(typeName)) return name;
    if (name.endsWith('Property') && type.properties)
      return this.resolveProperty(name.slice(0, -'Property'.length), type as ClassOf<unknown>);
    if (
      /Commands$|^System(Commands|Fonts|Parameters)$/.test(typeName) ||
      type.standsIn ||
      (/(Command|Key|Event)$/.test(name) && type.properties)
    ) {
      if (!/Command/.test(`${typeName}${name}`))
        this.warn({ reason: `${typeName}.${name} is not implemented, so it is left out` });
      return undefined;
    }
    const known = Object.keys(type)
      .filter((known) => !MACHINERY.test(known) && known !== 'from')
      .map(capitalized);
    throw new InputError(`${typeName} has no static member ${name}`, { wayOut: suggestName(name, known) });
  }

  findName(name: string): DependencyObject {
    const { names } = this.scope.unit;
    const found = names.get(name);
    if (found) return found;
    throw new InputError(`nothing before this place is named ${quote(name)}`, {
      wayOut: suggestName(name, names.keys()),
    });
  }

  private placed<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw located(error, this.scope, this.offset);
    }
  }
}
