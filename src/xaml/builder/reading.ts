import { InputError, type Problem } from '../../diagnostics/input-error.js';
import { checkLimit, type Limits } from '../../diagnostics/limits.js';
import { Changeable } from '../../properties/changeable.js';
import { DependencyObject, ResourceDictionary } from '../../properties/index.js';
import { withNamesKnown } from '../../properties/names.js';
import type { LinkedFiles, SurveyedDocument } from '../linked-files.js';
import type { Prefixes, TypeName } from '../syntax/namespaces.js';
import { isText, type ObjectNode } from '../syntax/nodes.js';
import type { TypeFinder } from '../types/type-finder.js';
import { nameOf, standIn, type XamlType } from '../types/xaml-type.js';

/** An object with much text, such as a mesh, counts again for each time this much. */
const CHARACTERS_AN_OBJECT = 1000;

/** What all the files and templates of one scene share. */
export class Reading {
  readonly warnings: Problem[] = [];
  /** Searched after the file's own resources. */
  readonly application = new ResourceDictionary();
  /** Each included file's dictionary; undefined while it is being built. */
  readonly dictionaries = new Map<SurveyedDocument, ResourceDictionary | undefined>();
  /** The keys of resources that were left out, which need no second warning where they are used. */
  readonly leftOutKeys = new Set<unknown>();
  /** Builds each template once, to find its faults and its images. */
  readonly templateChecks = new Map<ObjectNode, () => void>();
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
  ) {}

  /** Resources and templates that copy each other can double at every level. A count starts afresh once the work in hand ends. */
  countIfCopy({ members }: ObjectNode, { isCopy, unit }: Scope): void {
    const limit = isCopy ? 'copies' : unit.template && 'templateObjects';
    if (!limit) return;
    if (this.made[limit] === 0) queueMicrotask(() => (this.made[limit] = 0));
    let characters = 0;
    for (const { values } of members)
      for (const value of values) if (isText(value)) characters += value.text.length;
    checkLimit(this.limits, limit, (this.made[limit] += 1 + Math.floor(characters / CHARACTERS_AN_OBJECT)));
  }

  /** Resources that hold each other nest as elements do, and all that follows them recurs as deeply. */
  checkResourceDepth(value: unknown): void {
    if (value instanceof Changeable) checkLimit(this.limits, 'elementDepth', this.depthOf(value));
  }

  private depthOf(node: Changeable): number {
    let depth = this.depths.get(node);
    if (depth !== undefined) return depth;
    // A brush may show what holds it.
    this.depths.set(node, (depth = 0));
    for (const item of node.held()) depth = Math.max(depth, this.depthOf(item));
    if (node instanceof DependencyObject) depth++;
    this.depths.set(node, depth);
    return depth;
  }

  /** The class that keeps the place of one of the application's own. */
  unknownType({ namespace, name }: TypeName, base: XamlType): XamlType {
    const key = `${namespace} ${name} ${nameOf(base)}`;
    let type = this.unknownTypes.get(key);
    if (!type) this.unknownTypes.set(key, (type = standIn(name, 'unknown', base)));
    return type;
  }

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

  constructor(readonly template?: { readonly parent?: DependencyObject; readonly isCheck?: boolean }) {}

  afterwards(action: () => void): void {
    if (this.waiting) this.waiting.push(action);
    else action();
  }

  finish(): void {
    const { waiting = [] } = this;
    this.waiting = undefined;
    if (waiting.length > 0 && !this.template?.isCheck) withNamesKnown(waiting);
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
  /** Within a resource that is made anew for each use. */
  readonly isCopy?: boolean;
  /** Within what no picture shows, where anything may be lacking without a word. */
  readonly isUnseen?: boolean;
  /** Resources are built when first used, as in a compiled App.xaml. */
  readonly defersResources?: boolean;
}

export function scopeInside(parent: Scope, object: object): Scope {
  const isDictionary = object instanceof ResourceDictionary;
  const hasWeakNames = parent.hasWeakNames === true || isDictionary || 'implicitKey' in object;
  // Spelled out, as a spread takes a tenth of the time that a file of many elements does.
  const { reading, document, unit, prefixes, withResources, isCopy, isUnseen, defersResources } = parent;
  const scope = {
    reading,
    document,
    unit,
    prefixes,
    object,
    parent,
    withResources,
    hasWeakNames,
    isCopy,
    isUnseen,
    defersResources,
  } satisfies Record<keyof Scope, unknown>;
  if (isDictionary || 'resources' in object) scope.withResources = scope;
  return scope;
}

/** The error with a place in the scope's file, unless it has one or is no fault of the input. */
export function located(error: unknown, scope: Scope, offset: number): unknown {
  return error instanceof InputError ? error.at(scope.document.source.locate(offset)) : error;
}
