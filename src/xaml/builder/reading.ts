import { InputError, type Problem } from '../../diagnostics/input-error.js';
import type { Limits } from '../../diagnostics/limits.js';
import { type DependencyObject, ResourceDictionary } from '../../properties/index.js';
import type { LinkedFiles, SurveyedDocument } from '../linked-files.js';
import type { Prefixes } from '../syntax/namespaces.js';
import type { ObjectNode } from '../syntax/nodes.js';
import type { TypeFinder } from '../types/type-finder.js';
import type { XamlType } from '../types/xaml-type.js';

/** What all the files and templates of one scene share. */
export class Reading {
  readonly warnings: Problem[] = [];
  /** Searched after the file's own resources. */
  readonly application = new ResourceDictionary();
  /** Each included file's dictionary; undefined while it is being built. */
  readonly dictionaries = new Map<SurveyedDocument, ResourceDictionary | undefined>();
  /** The keys of resources that were left out, which need no second warning where they are used. */
  readonly leftOutKeys = new Set<unknown>();
  readonly unknownTypes = new Map<string, XamlType>();
  /** Builds each template once, to find its faults and its images. */
  readonly templateChecks = new Map<ObjectNode, () => void>();
  /** How many objects are being built inside each other. */
  depth = 0;
  /** The unit of the innermost of them. */
  building: Unit | undefined = undefined;
  dictionaryDepth = 0;
  private readonly warned = new Set<string>();

  constructor(
    readonly types: TypeFinder,
    readonly files: LinkedFiles,
    readonly limits: Limits,
    readonly isLenient: boolean,
  ) {}

  /** Says each thing once, at its first place. */
  warn(problem: Problem): void {
    if (this.warned.has(problem.reason)) return;
    this.warned.add(problem.reason);
    this.warnings.push(problem);
  }
}

/** One scope of names: a file, or one copy of a template or of an unshared resource. */
export class Unit {
  readonly names = new Map<string, DependencyObject>();
  /** Names declared in resources and styles, which may repeat. */
  readonly weakNames = new Set<string>();
  /** What waits until every name is known. Undefined once that has been done. */
  private waiting: (() => void)[] | undefined = [];

  constructor(
    /** How many objects have been copied by it, and by the units that it set off or was set off by. */
    readonly copies: { count: number },
    readonly isCopy: boolean,
    readonly template?: { readonly parent?: DependencyObject; readonly isCheck?: boolean },
  ) {}

  afterwards(action: () => void): void {
    if (this.waiting) this.waiting.push(action);
    else action();
  }

  finish(): void {
    const { waiting = [] } = this;
    this.waiting = undefined;
    if (!this.template?.isCheck) for (const action of waiting) action();
  }
}

/** One step of the way from the root of a file to what is being built. */
export interface Scope {
  readonly reading: Reading;
  readonly document: SurveyedDocument;
  readonly unit: Unit;
  readonly prefixes: Prefixes;
  readonly object?: object;
  readonly parent?: Scope;
  /** The nearest scope, this one included, that may have resources. */
  readonly withResources?: Scope;
  readonly hasWeakNames?: boolean;
  /** Resources are built when first used, as in a compiled App.xaml. */
  readonly defersResources?: boolean;
}

export function scopeInside(parent: Scope, object: object, prefixes = parent.prefixes): Scope {
  const { reading, document, unit, withResources, defersResources } = parent;
  const isDictionary = object instanceof ResourceDictionary;
  const hasWeakNames = parent.hasWeakNames === true || isDictionary || 'implicitKey' in object;
  const scope = {
    reading,
    document,
    unit,
    prefixes,
    object,
    parent,
    withResources,
    hasWeakNames,
    defersResources,
  };
  if (isDictionary || 'resources' in object) scope.withResources = scope;
  return scope;
}

/** The error with a place in the scope's file, unless it has one or is no fault of the input. */
export function located(error: unknown, scope: Scope, offset: number): unknown {
  return error instanceof InputError ? error.at(scope.document.source.locate(offset)) : error;
}
