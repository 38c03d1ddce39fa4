import { Matrix3D, type Point3D, type Rect, Rect3D, type Size, type Vector3D } from '../math/index.js';
import { cached } from '../properties/changeable.js';
import {
  collectionOf,
  collectionProperty,
  declareClass,
  type DependencyObject,
  instanceOf,
  type Property,
  property,
} from '../properties/index.js';
import type { Camera } from './cameras.js';
import { type Model3D, optionalModel } from './models.js';
import { type GeneralTransform3DTo2D, transformTo2D } from './space-transforms.js';
import { MatrixTransform3D, type Transform3D, Transformable } from './transforms.js';
import { notAnAncestor, selfAndVisualAncestors, type Visual2D } from './visual-tree.js';

/** The camera and viewport through which a visual is about to be drawn. */
export interface View {
  readonly camera: Camera;
  /** The viewport's size, in its own units. */
  readonly size: Size;
  /** The matrix from the space of the visual's model and children to world space. */
  readonly toWorld: Matrix3D;
}

/** The size of the mesh that a visual will generate. Plans with the same key share one mesh. */
export interface MeshPlan {
  readonly triangles: number;
  readonly key?: string;
}

/** The room that a billboard takes on the screen. */
export interface BillboardBox {
  readonly position: Point3D;
  /** In the viewport's units, from the place where `position` is seen, with y down. */
  readonly box: Rect;
}

/** A node of a viewport's tree. Unlike a model, it has one parent at most. */
export abstract class Visual3D extends declareClass('Visual3D', Transformable, {}, { abstract: true }) {
  /** Defined only on a visual with an `onUpdateModel`. */
  declare private modelState?: 'stale' | 'updating' | 'current';

  constructor(...args: unknown[]) {
    super(...(args as []));
    if (this.onUpdateModel) this.updateModelOnRead();
    if (this.onVisualParentChanged) this.watchParent();
  }

  /** The model that is drawn before the children. A property that replaces the model must affect 'structure'. */
  get visual3DModel(): Model3D | null {
    return null;
  }

  get visual3DChildren(): readonly Visual3D[] {
    return [];
  }

  /**
   * @internal Set if the visual generates its mesh, so that a scene over the limits is refused before any mesh is made.
   */
  get meshPlan(): MeshPlan | undefined {
    return undefined;
  }

  /** Makes `onUpdateModel` run before the model is next needed. Changing a declared property does this too. */
  invalidateModel(): void {
    if (this.modelState !== 'current') return;
    this.modelState = 'stale';
    this.touch('structure');
  }

  /** A subclass makes its model here. It sets `visual3DModel`, or on a ModelVisual3D `content` or `children`. */
  protected onUpdateModel?(): void;

  /** If a subclass has this method, it is called after the visual is added to a parent or removed from one. */
  protected onVisualParentChanged?(oldParent: DependencyObject | null): void;

  private watchParent(): void {
    let known: DependencyObject | undefined;
    this.onContextChange(() => {
      const oldParent = known;
      known = this.parent;
      if (known !== oldParent) this.onVisualParentChanged?.(oldParent ?? null);
    });
  }

  /**
   * Wraps this one visual's accessors, so that reading the model or the children first calls `onUpdateModel`. That
   * works whichever class overrides the accessors, and costs other visuals nothing.
   */
  private updateModelOnRead(): void {
    const prototype = Object.getPrototypeOf(this) as object;
    const read = (name: string): unknown => {
      if (this.modelState === 'stale') {
        this.modelState = 'updating';
        try {
          this.onUpdateModel?.();
        } finally {
          this.modelState = 'current';
        }
      }
      return Reflect.get(prototype, name, this);
    };
    const setModel = (model: unknown): void => {
      if (!Reflect.set(prototype, 'visual3DModel', model, this))
        this.setValue(this.findProperty('content') ?? 'model', model);
    };
    this.modelState = 'stale';
    Object.defineProperties(this, {
      visual3DModel: { get: () => read('visual3DModel'), set: setModel },
      visual3DChildren: { get: () => read('visual3DChildren') },
      commitValue: {
        value: (changed: Property, value: unknown) => {
          (prototype as this).commitValue.call(this, changed, value);
          if (changed.slot >= 0 && !/^(Transformable|UIElement3D|ModelVisual3D)$/.test(changed.ownerName))
            this.invalidateModel();
        },
      },
    });
  }

  /** Called before a changed scene is drawn, for a visual that faces or follows the camera. */
  followView?(view: View): void;

  /** @internal Only a visual that shows billboards has this method. */
  billboardBoxes?(): readonly BillboardBox[];

  /** True for a backdrop, such as a shadow: it is drawn, but not fitted, picked or exported. */
  get isScenery(): boolean {
    return false;
  }

  /** The box around the visual's model, without the visual's own transform. */
  get contentBounds(): Rect3D {
    return this.visual3DModel?.bounds ?? Rect3D.empty;
  }

  /** The box around the visual's model and children, without the visual's own transform. */
  get descendantBounds(): Rect3D {
    return descendantBoundsOf(this);
  }

  /** @internal */
  protected override get hasOneParent(): boolean {
    return true;
  }

  /** Includes this visual's transform but not the ancestor's. With no ancestor, it leads to world space. */
  transformToAncestor(ancestor?: Visual3D): Transform3D;
  /** The transform through the camera to the viewport or an element around it. Lay those elements out first. */
  transformToAncestor(ancestor: Visual2D): GeneralTransform3DTo2D;
  transformToAncestor(ancestor?: Visual3D | Visual2D): Transform3D | GeneralTransform3DTo2D {
    if (ancestor && !(ancestor instanceof Visual3D)) return transformTo2D(this, ancestor);
    let matrix = Matrix3D.identity;
    let node = this as DependencyObject | undefined;
    for (; node instanceof Visual3D && node !== ancestor; node = node.parent)
      matrix = matrix.append(node.transformMatrix);
    if (ancestor && node !== ancestor) throw notAnAncestor(ancestor, this);
    return new MatrixTransform3D(matrix);
  }

  /** The inverse of `descendant.transformToAncestor(this)`, or null if there is none. */
  transformToDescendant(descendant: Visual3D): Transform3D | null {
    return descendant.transformToAncestor(this).inverse;
  }

  /** As in WPF, a visual counts as its own ancestor. Either may be a 2D element. */
  isAncestorOf(descendant: DependencyObject): boolean {
    return selfAndVisualAncestors(descendant).includes(this);
  }

  isDescendantOf(ancestor: DependencyObject): boolean {
    return selfAndVisualAncestors(this).includes(ancestor);
  }

  /** The nearest visual or element that contains both, or null. */
  findCommonVisualAncestor(other: DependencyObject): DependencyObject | null {
    const theirs = new Set(selfAndVisualAncestors(other));
    return selfAndVisualAncestors(this).find((node) => theirs.has(node)) ?? null;
  }
}

/** The box around visuals, each with its own transform. */
export function boundsOfVisuals(visuals: Iterable<Visual3D>): Rect3D {
  let box = Rect3D.empty;
  for (const visual of visuals)
    box = box.union(visual.transformMatrix.transformBounds(visual.descendantBounds));
  return box;
}

const descendantBoundsOf = cached((visual: Visual3D) =>
  visual.contentBounds.union(boundsOfVisuals(visual.visual3DChildren)),
);

export class Visual3DCollection extends collectionOf('Visual3DCollection', instanceOf(Visual3D)) {}

/** What a viewport shows. Its versions cover the camera and the children. */
export interface ViewportContent extends DependencyObject {
  readonly camera: Camera | null;
  readonly children: Visual3DCollection;
  /** The world's up direction, if the viewport names it. */
  readonly modelUpDirection?: Vector3D;
  /** Whether the lights were added by a studio, for content that has none. */
  readonly hasStudioLights?: boolean;
}

/** Shows a model, and then its children. */
export class ModelVisual3D extends declareClass(
  'ModelVisual3D',
  Visual3D,
  { content: property(optionalModel, null), children: collectionProperty(Visual3DCollection) },
  { content: 'children', positional: ['content'], affects: 'structure' },
) {
  override get visual3DModel(): Model3D | null {
    return this.content;
  }

  override get visual3DChildren(): readonly Visual3D[] {
    return this.children.items;
  }
}
