import { InputError, type Problem } from '../../diagnostics/input-error.js';
import { checkLimit, type Limits } from '../../diagnostics/limits.js';
import { Changeable } from '../../properties/changeable.js';
import { DependencyObject, ResourceDictionary, type ValueType } from '../../properties/index.js';
import { withNamesKnown } from '../../properties/names.js';
import type { CodeBehind } from '../code-behind.js';
import type { Component } from '../component.js';
import type { LinkedFiles, LoadedDocument } from '../linked-files.js';
import type { Prefixes, TypeName } from '../syntax/namespaces.js';
import { objectsFor, type ObjectNode, type ValueNode } from '../syntax/nodes.js';
import type { TypeFinder } from '../types/type-finder.js';
import { nameOf, standIn, type XamlType } from '../types/xaml-type.js';

/** The state that all the files and templates of one scene share while they are built. */
export class Builder {
  readonly warnings: Problem[] = [];
  /** The application's resources, which are searched after the file's own. */
  readonly application = new ResourceDictionary();
  /** Each included file's dictionary; undefined while it is being built. */
  readonly dictionaries = new Map<LoadedDocument, ResourceDictionary | undefined>();
  /** The keys of resources that were left out, which need no second warning where they are used. */
  readonly leftOutKeys = new Set<unknown>();
  /** For each template, a function that builds it once, to find its errors and load its images. */
  readonly templateChecks = new Map<ObjectNode, () => void>();
  /** The bindings that all copies of a template share. */
  readonly sharedBindings = new Map<ValueNode, DependencyObject>();
  /** Set if the caller has given code. */
  code: CodeBehind | undefined = undefined;
  /** How many objects are being built inside each other. */
  depth = 0;
  dictionaryDepth = 0;
  private readonly made = { copies: 0, templateObjects: 0 };
  private readonly depths = new WeakMap<Changeable, number>();
  private readonly unknownTypes = new Map<string, XamlType>();
  private readonly warned = new Set<string>();

  constructor(
    readonly types: TypeFinder,
    readonly files: LinkedFiles,
    readonly limits: Limits,
    readonly isLenient: boolean,
    /** The `buildValue` of objects.ts. The files that it imports call back through this field, to avoid a circle. */
    readonly buildValue: (node: ValueNode, wanted: ValueType, scope: Scope) => unknown,
  ) {}

  /**
   * Counts an object that is built for an unshared resource or a template, since copies of copies can grow
   * exponentially. Each count restarts when the current synchronous work ends.
   */
  countIfCopy(node: ObjectNode, { isCopy, nameScope }: Scope): void {
    const limit = isCopy ? 'copies' : nameScope.template && 'templateObjects';
    if (!limit) return;
    if (this.made[limit] === 0) queueMicrotask(() => (this.made[limit] = 0));
    checkLimit(this.limits, limit, (this.made[limit] += objectsFor(node)));
  }

  /**
   * Applies the depth limit to resources that contain each other, since later passes recurse through them too.
   */
  checkResourceDepth(value: unknown): void {
    if (value instanceof Changeable) checkLimit(this.limits, 'elementDepth', this.depthOf(value));
  }

  private depthOf(node: Changeable): number {
    let depth = this.depths.get(node);
    if (depth !== undefined) return depth;
    // A provisional depth ends the recursion where a brush shows its own ancestor.
    this.depths.set(node, (depth = 0));
    for (const item of node.held()) depth = Math.max(depth, this.depthOf(item));
    if (node instanceof DependencyObject) depth++;
    this.depths.set(node, depth);
    return depth;
  }

  /** The stand-in class for an application's unknown type. */
  unknownType({ namespace, name }: TypeName, base: XamlType): XamlType {
    const key = `${namespace} ${name} ${nameOf(base)}`;
    let type = this.unknownTypes.get(key);
    if (!type) this.unknownTypes.set(key, (type = standIn(name, 'unknown', base)));
    return type;
  }

  /** Adds a warning, unless one with the same text has been added. */
  warn(problem: Problem): void {
    if (this.warned.has(problem.reason)) return;
    this.warned.add(problem.reason);
    this.warnings.push(problem);
  }
}

/** A XAML name scope: a file, or one copy of a template or of an unshared resource. */
export class NameScope {
  readonly names = new Map<string, DependencyObject>();
  /** Names declared in resources and styles, which may repeat. */
  readonly repeatableNames = new Set<string>();
  /** The actions that wait until every name is known. Undefined once they have run. */
  private waiting: (() => void)[] | undefined = [];

  constructor(
    readonly template?: { readonly parent?: DependencyObject; readonly isCheck?: boolean },
    /** The code-behind that gets a field for each name. */
    readonly fieldOwner?: Component,
  ) {}

  whenComplete(action: () => void): void {
    if (this.waiting) this.waiting.push(action);
    else action();
  }

  finish(): void {
    const { waiting = [] } = this;
    this.waiting = undefined;
    if (waiting.length > 0 && !this.template?.isCheck) withNamesKnown(waiting);
  }
}

/** One link in the chain from a file's root element to the object being built. */
export interface Scope {
  readonly builder: Builder;
  readonly document: LoadedDocument;
  readonly nameScope: NameScope;
  readonly prefixes: Prefixes;
  readonly object?: object;
  readonly parent?: Scope;
  /** The nearest scope, this one included, that may have resources. */
  readonly withResources?: Scope;
  readonly hasRepeatableNames?: boolean;
  /** True inside a resource that is built again for each use. */
  readonly isCopy?: boolean;
  /** True inside content that is built only for its names. Missing things there get no message. */
  readonly isHidden?: boolean;
  /** True where resources are built on first use, as in a compiled App.xaml. */
  readonly defersResources?: boolean;
  /** The instance of the file's x:Class, whose methods are the file's handlers. */
  readonly component?: Component;
  /** True inside an implicit style of App.xaml, which is read leniently because the file did not ask for it. */
  readonly isOptional?: boolean;
}

/** The scope for the members of `object`. */
export function scopeInside(parent: Scope, object: object): Scope {
  const isDictionary = object instanceof ResourceDictionary;
  const hasRepeatableNames = parent.hasRepeatableNames === true || isDictionary || 'implicitKey' in object;
  // The fields are listed because a spread here took a tenth of the time to read a large file.
  const { builder, document, nameScope, prefixes, withResources, isCopy, isHidden, defersResources } = parent;
  const scope = {
    builder,
    document,
    nameScope,
    prefixes,
    object,
    parent,
    withResources,
    hasRepeatableNames,
    isCopy,
    isHidden,
    defersResources,
    component: parent.component,
    isOptional: parent.isOptional,
  } satisfies Record<keyof Scope, unknown>;
  if (isDictionary || 'resources' in object) scope.withResources = scope;
  return scope;
}

/** Adds a location in the scope's file to an InputError that has none. Other errors are returned unchanged. */
export function withLocation(error: unknown, scope: Scope, offset: number): unknown {
  return error instanceof InputError ? error.at(scope.document.source.locate(offset)) : error;
}
