import { InputError } from '../../diagnostics/index.js';
import type { Changeable } from '../../properties/changeable.js';
import { declareClass, type Property } from '../../properties/index.js';
import { type Model3D, ModelVisual3D } from '../../scene/index.js';
import { ABSTRACT } from './value-types.js';

/**
 * A visual that generates its model from its properties. The model is built when it is first needed, and again after
 * a change to any property that a subclass declares.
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

  /** The generated model, unless another has been set. */
  override get content(): Model3D | null {
    return this.getValue(ModelVisual3D.contentProperty) ?? this.generatedContent;
  }

  override set content(model: Model3D | null) {
    this.setValue(ModelVisual3D.contentProperty, model);
  }

  protected get generatedContent(): Model3D | null {
    return this.visual3DModel;
  }

  override *held(): Iterable<Changeable> {
    yield* super.held();
    if (this.built) yield this.built;
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    const isStale = this.dependsOn(changed);
    if (isStale && this.keepsGeometry?.(changed)) this.discardModel();
    else if (isStale) this.discard();
    super.commitValue(changed, value);
    if (isStale) this.touch('structure');
  }

  protected abstract build(): Model3D | null;

  /** Whether the model must be built again when this property changes. */
  protected dependsOn(property: Property): boolean {
    const { name, slot, affects } = property;
    return slot >= 0 && affects !== 'nothing' && !(name in ModelVisual3D.properties);
  }

  /** Marks the model to be rebuilt before the next picture. */
  protected invalidate(): void {
    this.discard();
    this.touch('structure');
  }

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

  /** Returns `source`, and marks the model to be rebuilt when `source` is next edited in place. */
  protected rebuildOnChange<Source extends Changeable>(source: Source): Source {
    if (source.isFrozen) return source;
    const stop = source.onChange(() => this.invalidate());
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
