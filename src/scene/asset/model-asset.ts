import { InputError, quote } from '../../diagnostics/input-error.js';
import { listNames, suggestName } from '../../diagnostics/suggest.js';
import {
  boolean,
  declareClass,
  type DependencyObject,
  nullable,
  type Property,
  property,
  string,
  type ValueType,
} from '../../properties/index.js';
import { selfAndHolders } from '../../properties/tree.js';
import { readWaitingImages } from '../../properties/waiting-images.js';
import { setWarning } from '../../properties/warnings.js';
import type { Material } from '../materials.js';
import { type GeometryModel3D, type Model3D, Model3DGroup } from '../models.js';

/** An item of a list, by its index from 0 or by its name. */
export type Choice = number | string;

/** One of a model file's animations. */
export interface AssetAnimation {
  readonly name: string;
  /** In seconds. */
  readonly duration: number;
  /** @internal Plays on the clock of any scene that holds `anchor`, from `time`. Returns a function that stops it. */
  play(anchor: DependencyObject, time: number, loops: boolean): () => void;
}

/** One of a model file's cameras. It looks along the -Z axis of its node, with +Y up. */
export interface AssetCamera {
  readonly name: string;
  /** Undefined if the scene does not place the camera. */
  readonly node: Model3D | undefined;
  readonly isOrthographic: boolean;
  /** The vertical field of view in radians or, for an orthographic camera, half the height of its view. */
  readonly verticalSize: number;
  /** The shape of picture that the file suggests. */
  readonly aspectRatio: number | undefined;
  readonly near: number;
  readonly far: number;
}

/** The materials of a model's two sides. */
export type Sides = readonly [front: Material | null, back: Material | null];

/** One of a model file's sets of materials, such as a colourway of a product. */
export interface AssetVariant {
  readonly name: string;
  /** The models that the variant changes. */
  readonly materials: ReadonlyMap<GeometryModel3D, Sides>;
}

const choice: ValueType<Choice, Choice> = {
  typeName: 'Object',
  from: (input) => (typeof input === 'number' ? input : string.from(input)),
};

/** Finds an item by name, or else by index. `kind` is a noun such as "camera". */
export function choose<Item extends { readonly name: string }>(
  items: readonly Item[],
  wanted: Choice,
  kind: string,
): Item {
  const isIndex = /^\d+$/.test(String(wanted));
  const found = items.find(({ name }) => name === wanted) ?? (isIndex ? items.at(Number(wanted)) : undefined);
  if (found) return found;
  if (items.length === 0)
    throw new InputError(`the model has no ${kind}s`, { wayOut: `Leave out the option ${kind}.` });
  const names = items.map(({ name }, index) => name || String(index));
  throw new InputError(`the model has no ${kind} ${quote(wanted)}: it has ${items.length}, counted from 0`, {
    wayOut: isIndex ? listNames(names) : suggestName(String(wanted), names),
  });
}

/**
 * The root of a glTF file: its nodes, with the animations, cameras and material variants that come with them.
 *
 * @example scene.root.animation = 'Run'
 */
export class ModelAsset extends declareClass(
  'ModelAsset',
  Model3DGroup,
  {
    /** The animation that follows the scene's clock, by index or name. With null, the model is at rest. */
    animation: property(nullable(choice), null),
    /** Whether the animation repeats. Otherwise the model holds its last pose. */
    loop: property(boolean, false),
    /** The material variant, by index or name. With null, the model has its default materials. */
    variant: property(nullable(choice), null),
  },
  { affects: 'structure' },
) {
  animations: readonly AssetAnimation[] = [];
  cameras: readonly AssetCamera[] = [];
  variants: readonly AssetVariant[] = [];
  /** The file's copyright notice. */
  copyright: string | undefined = undefined;
  /** @internal The kinds of data that the file had and that are not kept, though no picture would show them. */
  droppedMetadata: readonly string[] = [];
  /** @internal The materials that the present variant has replaced. */
  readonly defaultMaterials = new Map<GeometryModel3D, Sides>();
  private stopPlaying: (() => void) | undefined = undefined;

  /** The animation that `animation` chooses. */
  get currentAnimation(): AssetAnimation | undefined {
    return this.animation === null ? undefined : choose(this.animations, this.animation, 'animation');
  }

  /** The copy is a still model, because animations and variants refer to the original's nodes. */
  override clone(): this {
    const { children, transform, location } = this;
    const copy = new ModelAsset({ children: children.clone(), transform: transform?.clone() ?? null });
    return Object.assign(copy, { location }) as this;
  }

  /** @internal The copy has no animations or variants to choose. */
  override passCurrentValues(copy: this): void {
    this.children.passCurrentValues(copy.children);
    copy.transform = this.transform?.cloneCurrentValue() ?? null;
  }

  /** @internal Throws, before anything changes, if the value chooses an animation or variant that does not exist. */
  check({ name }: Property, value: unknown): void {
    if (value === null || value === undefined) return;
    if (name === 'animation') choose(this.animations, value as Choice, name);
    if (name === 'variant') choose(this.variants, value as Choice, name);
  }

  /** @internal */
  override assign(changed: Property, value: unknown): void {
    this.check(changed, value);
    super.assign(changed, value);
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    super.commitValue(changed, value);
    if (changed.name === 'animation' || changed.name === 'loop') this.play();
    else if (changed.name === 'variant') this.showVariant();
  }

  /** A picture is a function of the scene's time, so the animation counts from 0 whenever it is chosen. */
  private play(): void {
    const clock = [...selfAndHolders(this)].map(({ extras }) => extras?.services?.clock).findLast(Boolean);
    this.stopPlaying?.();
    this.stopPlaying = this.currentAnimation?.play(this, clock?.time ?? 0, this.loop);
  }

  private showVariant(): void {
    for (const [model, sides] of this.defaultMaterials) [model.material, model.backMaterial] = sides;
    this.defaultMaterials.clear();
    if (this.variant === null) return;
    for (const [model, sides] of choose(this.variants, this.variant, 'variant').materials) {
      this.defaultMaterials.set(model, [model.material, model.backMaterial]);
      [model.material, model.backMaterial] = sides;
    }
    // A variant's textures are decoded when it is first shown. A page draws again as they arrive.
    for (const reading of readWaitingImages(this))
      reading?.catch((error: unknown) =>
        setWarning(this, 'variant', { reason: (error as InputError).reason }),
      );
  }
}
