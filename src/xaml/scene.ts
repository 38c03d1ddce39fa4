import { InputError, type Problem, quote, withArticle } from '../diagnostics/input-error.js';
import { dataContextProperty } from '../properties/binding/data-context.js';
import type { Changeable } from '../properties/changeable.js';
import { DependencyObject } from '../properties/index.js';
import type { NamedHandlers } from '../properties/named-handlers.js';
import { servicesOf } from '../properties/scene-services.js';
import { clockOf, type SceneClock } from '../properties/scene-clock.js';
import type { ClassOf } from '../properties/value-types.js';
import { collectWarnings } from '../properties/warnings.js';
import { findNamed, setByPath } from './set-by-path.js';

/** What a model file's format says of how it is to be shown. */
export interface ModelFacts {
  readonly up: 'y' | 'z';
  /** The format's usual extension, such as 'obj'. */
  readonly format?: string;
}

/** The options of `new Scene`. */
export interface SceneOptions {
  /** The root's DataContext. */
  readonly data?: unknown;
  /** The warnings from reading the file. */
  readonly warnings?: readonly Problem[];
  readonly model?: ModelFacts;
}

/**
 * A tree of objects with its names, warnings and time.
 *
 * @example
 * const scene = new Scene(new Viewport3D({ camera, children: [visual] }));
 */
export class Scene {
  readonly clock: SceneClock;
  /** Set if the scene came from a model file. */
  readonly model: ModelFacts | undefined;
  /** @internal Identifies the files that went into the scene, so that Node never overwrites one. */
  filesRead: ReadonlySet<string | undefined> = new Set();
  private readonly readingWarnings: readonly Problem[];

  constructor(
    /** A 2D element such as a Window or a Viewport3D, or else bare 3D content or a ResourceDictionary. */
    readonly root: Changeable,
    { data, warnings = [], model }: SceneOptions = {},
  ) {
    this.clock = clockOf(root);
    this.model = model;
    this.readingWarnings = warnings;
    if (data !== undefined) this.data = data;
  }

  /** What bindings read when they name no source: the root's DataContext. */
  get data(): unknown {
    return this.root instanceof DependencyObject ? this.root.getValue(dataContextProperty) : null;
  }

  set data(data: unknown) {
    if (this.root instanceof DependencyObject) this.root.setValue(dataContextProperty, data);
  }

  /** The functions that attributes such as `Click="save"` may call. */
  get handlers(): NamedHandlers | undefined {
    return servicesOf(this.root).handlers;
  }

  set handlers(handlers: NamedHandlers | undefined) {
    servicesOf(this.root).handlers = handlers;
  }

  /** What was left out of the file, and what is wrong now but does not stop the picture. */
  get warnings(): Problem[] {
    return [...this.readingWarnings, ...collectWarnings(this.root)];
  }

  /** Seconds since the scene loaded. Only `seek` changes the time. */
  get time(): number {
    return this.clock.time;
  }

  /** Moves every animation to a time in seconds, forwards or back. */
  seek(seconds: number): void {
    this.clock.seek(seconds);
  }

  /** The object with that x:Name. Throws if there is none, or if it is not of the given class. */
  findName(name: string): DependencyObject & Record<string, unknown>;
  findName<Instance>(name: string, type: ClassOf<Instance>): Instance;
  findName(name: string, type: ClassOf<unknown> = DependencyObject): unknown {
    const found: unknown = findNamed(this.root, name);
    if (found instanceof type) return found;
    throw new InputError(`${quote(name)} is ${quote(found)}, not ${withArticle(type.typeName)}`, {
      location: (found as DependencyObject).location,
    });
  }

  /**
   * Changes a property of a named object, to a value or to text as XAML writes it.
   *
   * @example scene.set('box.Material.Brush', 'Red')
   */
  set(path: string, value: unknown): void {
    setByPath(this.root, path, value);
  }
}
