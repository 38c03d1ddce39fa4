import { InputError, type Problem, quote, type SourceLocation } from '../../diagnostics/input-error.js';
import type { Limits } from '../../diagnostics/limits.js';
import type { SceneAccount } from '../../diagnostics/scene-account.js';
import { nearestName } from '../../diagnostics/suggest.js';
import { Property, type ValueType } from '../../properties/index.js';
import type { DecodedImage, MarkupContext } from '../../properties/markup.js';
import { type ResourceDictionary, resourcesOf, SystemResourceKey } from '../../properties/resources.js';
import type { RoutedEventHandler } from '../../properties/routed-events.js';
import type { ClassOf } from '../../properties/value-types.js';
import { Unavailable } from '../linked-files.js';
import { type TypeName, WPF } from '../syntax/namespaces.js';
import type { XamlType } from '../types/xaml-type.js';
import type * as Fallbacks from './fallbacks.js';
import { findMember } from './find-member.js';
import { withLocation, type Scope } from './builder.js';

/** The context of one node in a file: its location, and the types, resources and files that it can refer to. */
export class NodeContext implements MarkupContext {
  constructor(
    readonly scope: Scope,
    readonly offset: number,
  ) {}

  get location(): SourceLocation {
    return this.scope.document.source.locate(this.offset);
  }

  get limits(): Limits {
    return this.scope.builder.limits;
  }

  get pixels(): SceneAccount {
    return this.scope.builder.files.account;
  }

  get fallbacks(): typeof Fallbacks {
    return this.scope.builder.types.fallbacks;
  }

  *ancestors(): Iterable<object> {
    for (let scope = this.scope as Scope | undefined; scope; scope = scope.parent)
      if (scope.object) yield scope.object;
  }

  warn({ reason, wayOut, location = this.location }: Problem): void {
    if (!this.scope.isHidden) this.scope.builder.warn({ reason, wayOut, location });
  }

  /** Throws for a missing type, file or resource. When reading leniently, warns instead and returns. */
  reportMissing(reason: string, wayOut: () => string | undefined): void {
    if (this.scope.builder.isLenient || this.scope.isHidden === true || this.scope.isOptional) {
      this.warn({ reason: `${reason}, so it is left out` });
      return;
    }
    const ways = [wayOut(), 'To draw the rest without it, use --lenient.'];
    throw new InputError(reason, { location: this.location, wayOut: ways.filter(Boolean).join(' ') });
  }

  /** Finds a type. An unknown type is an error, or undefined when reading leniently. */
  findType(name: TypeName): XamlType | undefined {
    const { builder, document } = this.scope;
    const type = builder.types.find(name, document.ignoresCase);
    if (type) return type;
    this.reportMissing(`the type ${name.written} is unknown`, () => {
      const nearest = nearestName(name.name, builder.types.namesIn(name.namespace));
      if (nearest) return `Did you mean ${nearest}?`;
      if (name.namespace === WPF) return 'WPF has no such type.';
      return name.namespace.startsWith('clr-namespace:')
        ? `Export a class ${name.name} from the application's code, and give that module with --code or the option code.`
        : `Register a class for it with the option types: { '${name.namespace}': { ${name.name} } }.`;
    });
    return undefined;
  }

  resolveType(written: string): ClassOf<unknown> {
    const { builder, prefixes } = this.scope;
    const name = this.run(() => prefixes.typeName(written));
    // An application's class that is only referred to, as by a style's TargetType, cannot change the picture.
    const isForeign = !builder.types.understands(name.namespace) && !builder.types.find(name, false);
    if (isForeign) this.warn({ reason: `the type ${written} is unknown, so nothing is of that type` });
    const type = isForeign ? undefined : this.findType(name);
    return (type ?? builder.unknownType(name, this.fallbacks.Control)) as ClassOf<unknown>;
  }

  resolveProperty(written: string, owner?: ClassOf<unknown>): Property | undefined {
    return this.run(() => {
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

  findHandler(name: string, event = ''): RoutedEventHandler | undefined {
    return this.scope.component?.handlerFor(name, event, this);
  }

  convert<Value>(type: ValueType<Value>, text: string): Value {
    try {
      return type.fromMarkup ? type.fromMarkup(text, this) : type.from(text as never);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw error.at(this.scope.document.source.locateWithin(this.offset, text, error.offset ?? 0));
    }
  }

  loadImage(uri: string, use: (image: DecodedImage) => void, { isOptional = false } = {}): void {
    const { builder, document } = this.scope;
    if (this.scope.isHidden) return;
    builder.files.loadImage(uri, document.source.file, (image) => {
      if (!(image instanceof Unavailable)) this.run(() => use(image));
      else if (isOptional) this.warnLeftOut(image);
      else this.reportMissing(image.error.reason, () => image.error.wayOut);
    });
  }

  loadModel(uri: string, use: (model: object) => void): void {
    const { builder, document } = this.scope;
    if (this.scope.isHidden) return;
    builder.files.loadModel(uri, document.source.file, (model) => {
      if (model instanceof Unavailable) {
        const { location, reason, wayOut } = model.error;
        this.reportMissing(location ? `${location.file}:${location.line}: ${reason}` : reason, () => wayOut);
        return;
      }
      for (const warning of model.warnings) this.warn(warning);
      this.run(() => use(model.root));
    });
  }

  loadBytes(uri: string, use: (bytes: Uint8Array) => void): void {
    const { builder, document } = this.scope;
    if (this.scope.isHidden) return;
    builder.files.loadBytes(uri, document.source.file, (bytes) => {
      if (bytes instanceof Unavailable) this.warnLeftOut(bytes);
      else this.run(() => use(bytes));
    });
  }

  private warnLeftOut({ error }: Unavailable): void {
    this.warn({ reason: `${error.reason}, so it is left out`, wayOut: error.wayOut });
  }

  findStaticResource(key: unknown): unknown {
    const { builder } = this.scope;
    const dictionaries: ResourceDictionary[] = [];
    for (let scope = this.scope.withResources; scope; scope = scope.parent?.withResources) {
      const dictionary = scope.object && resourcesOf(scope.object);
      const value = dictionary?.get(key);
      if (value !== undefined) return value;
      if (dictionary) dictionaries.push(dictionary);
    }
    const value = builder.application.get(key);
    if (value !== undefined || builder.leftOutKeys.has(key)) return value;
    if (key instanceof SystemResourceKey) return key.value;
    // In WPF a class as a key finds the default style. Controls here have their default look without one.
    if (typeof key === 'function') return null;
    this.reportMissing(`the resource ${quote(key)} is not defined here`, () => {
      if (typeof key !== 'string') return undefined;
      if (this.scope.document.definedKeys.has(key))
        return 'Define it earlier in the file, in the Resources of an element around this one.';
      const visible = [...dictionaries, builder.application].flatMap((dictionary) => [...dictionary.keys()]);
      const nearest = nearestName(
        key,
        visible.filter((known) => typeof known === 'string'),
      );
      return nearest
        ? `Did you mean ${nearest}?`
        : 'Define it in Resources, or name a dictionary that has it with --resources FILE.';
    });
    return undefined;
  }

  /** Runs `action`, and adds this node's location to any InputError that has none. */
  run<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw withLocation(error, this.scope, this.offset);
    }
  }
}
