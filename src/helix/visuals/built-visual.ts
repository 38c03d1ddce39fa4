import { InputError } from '../../diagnostics/index.js';
import type { Changeable } from '../../properties/changeable.js';
import { declareClass, type Property } from '../../properties/index.js';
import { type Model3D, ModelVisual3D } from '../../scene/index.js';
import { ABSTRACT } from './value-types.js';

/** A visual that makes its own model: when first asked, and again after a property that affects structure changes. */
export abstract class BuiltVisual3D extends declareClass('BuiltVisual3D', ModelVisual3D, {}, ABSTRACT) {
  // Declared only, because the base constructor sets properties before a field would be initialised.
  declare private built?: Model3D | null;
  declare private watches?: (() => void)[];

  override get visual3DModel(): Model3D | null {
    if (this.built === undefined) {
      this.built = this.located(() => this.build());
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
      if (this.changesOnlyLooks?.(changed)) this.discardModel();
      else this.discard();
    }
    super.commitValue(changed, value);
  }

  protected abstract build(): Model3D | null;

  /** True if a subclass's own geometry, and what it watches, outlast this change. */
  protected changesOnlyLooks?(changed: Property): boolean;

  /** Forgets all that was built. */
  protected discard(): void {
    for (const stop of this.watches ?? []) stop();
    this.watches = undefined;
    this.discardModel();
  }

  private discardModel(): void {
    this.release(this.built, 'owns');
    this.built = undefined;
  }

  /** Builds again when `source` is next edited in place. */
  protected watch<Source extends Changeable>(source: Source): Source {
    if (source.isFrozen) return source;
    const stop = source.onChange(() => {
      this.discard();
      this.touch('structure');
    });
    (this.watches ??= []).push(stop);
    return source;
  }

  /** Gives this element's place to an error. */
  protected located<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw error instanceof InputError ? error.at(this.location) : error;
    }
  }
}
