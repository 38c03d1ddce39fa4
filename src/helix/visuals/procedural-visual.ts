import { InputError } from '../../diagnostics/index.js';
import type { Changeable } from '../../properties/changeable.js';
import { declareClass, type Property } from '../../properties/index.js';
import { type Model3D, ModelVisual3D } from '../../scene/index.js';
import { ABSTRACT } from './value-types.js';

/**
 * A visual that generates its model from its properties. The model is built when it is first needed, and again after
 * a change to any property that affects structure.
 */
export abstract class ProceduralVisual3D extends declareClass(
  'ProceduralVisual3D',
  ModelVisual3D,
  {},
  ABSTRACT,
) {
  // These fields have no initialisers, which would run after the base constructor has set the properties.
  declare private built?: Model3D | null;
  declare private subscriptions?: (() => void)[];

  override get visual3DModel(): Model3D | null {
    if (this.built === undefined) {
      this.built = this.withErrorLocation(() => this.build());
      if (this.built) this.built.location ??= this.location;
      this.hold(this.built, 'owns');
    }
    return this.built;
  }

  override *held(): Iterable<Changeable> {
    yield* super.held();
    if (this.built) yield this.built;
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    if (changed.affects === 'structure' && changed.name !== 'children') {
      if (this.keepsGeometry?.(changed)) this.discardModel();
      else this.discard();
    }
    super.commitValue(changed, value);
  }

  protected abstract build(): Model3D | null;

  /** True if the geometry that a subclass has cached is still right after this property changes. */
  protected keepsGeometry?(changed: Property): boolean;

  /** Drops the model and any cached geometry, so that both are built again. */
  protected discard(): void {
    for (const stop of this.subscriptions ?? []) stop();
    this.subscriptions = undefined;
    this.discardModel();
  }

  private discardModel(): void {
    this.release(this.built, 'owns');
    this.built = undefined;
  }

  /** Returns `source`, and has the model built again when `source` is next edited in place. */
  protected rebuildOnChange<Source extends Changeable>(source: Source): Source {
    if (source.isFrozen) return source;
    const stop = source.onChange(() => {
      this.discard();
      this.touch('structure');
    });
    (this.subscriptions ??= []).push(stop);
    return source;
  }

  /** Runs `work`, and adds this element's location in the XAML to any InputError that is thrown. */
  protected withErrorLocation<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw error instanceof InputError ? error.at(this.location) : error;
    }
  }
}
