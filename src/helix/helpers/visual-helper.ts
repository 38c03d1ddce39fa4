import { InputError } from '../../diagnostics/index.js';
import { Matrix3D, Rect3D } from '../../math/index.js';
import { attachedMembers } from '../../properties/declare-class.js';
import { type DependencyObject, nullable, property, string } from '../../properties/index.js';
import { selfAndDescendants } from '../../properties/tree.js';
import { viewRectMatrix } from '../../scene/viewport-matrix.js';
import {
  MatrixTransform3D,
  type Model3D,
  Model3DGroup,
  type Transform3D,
  Visual3D,
} from '../../scene/index.js';
import { selfAndVisualAncestors } from '../../scene/visual-tree.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';

/** A visual of your own with this member is left out of `findBounds` and `zoomExtents`. */
export interface IBoundsIgnoredVisual3D {
  readonly isBoundsIgnored: true;
}

/** A class, given where C# has a type argument. */
export type TypeArgument<Instance> = abstract new (...args: never[]) => Instance;

type Visuals = Visual3D | Iterable<Visual3D>;

/** Yields each model and group beneath some visuals, with its visual and its matrix to the space around the visuals. */
export function* modelsOf(
  visuals: Visuals,
  outer = Matrix3D.identity,
): Generator<[model: Model3D, visual: Visual3D, matrix: Matrix3D]> {
  for (const visual of visuals instanceof Visual3D ? [visuals] : [...visuals]) {
    const matrix = visual.transformMatrix.append(outer);
    for (const [model, toOuter] of selfAndParts(visual.visual3DModel, matrix)) yield [model, visual, toOuter];
    yield* modelsOf(visual.visual3DChildren, matrix);
  }
}

function* selfAndParts(model: Model3D | null, outer: Matrix3D): Generator<[Model3D, Matrix3D]> {
  if (!model) return;
  const matrix = model.transformMatrix.append(outer);
  yield [model, matrix];
  if (model instanceof Model3DGroup)
    for (const part of [...model.children]) yield* selfAndParts(part, matrix);
}

function boundsOf(visual: Visual3D, outer: Matrix3D): Rect3D {
  const matrix = visual.transformMatrix.append(outer);
  const own = matrix.transformBounds(visual.contentBounds);
  return boundsOfAll(visual.visual3DChildren, matrix).union(Number.isNaN(own.x) ? Rect3D.empty : own);
}

function boundsOfAll(visuals: Iterable<Visual3D>, outer: Matrix3D): Rect3D {
  let box = Rect3D.empty;
  for (const visual of visuals)
    if (!visual.isScenery && !('isBoundsIgnored' in visual)) box = box.union(boundsOf(visual, outer));
  return box;
}

/** The box around visuals, with their own transforms and then `transform`. Billboards do not count. */
function findBounds(visuals: Visuals, transform?: Transform3D | null): Rect3D {
  const outer = transform?.value ?? Matrix3D.identity;
  return visuals instanceof Visual3D ? boundsOf(visuals, outer) : boundsOfAll(visuals, outer);
}

/** Calls back for each model of a class. `transform` includes the model's own and those of the visuals. */
function traverse<Model extends Model3D>(
  visuals: Visuals,
  type: TypeArgument<Model>,
  action: (model: Model, transform: Transform3D) => void,
): void;
/** A function with three parameters gets the model's visual too. */
function traverse<Model extends Model3D>(
  visuals: Visuals,
  type: TypeArgument<Model>,
  // eslint-disable-next-line @typescript-eslint/unified-signatures -- a union would leave a lambda's parameters untyped.
  action: (model: Model, visual: Visual3D, transform: Transform3D) => void,
): void;
function traverse(visuals: Visuals, type: TypeArgument<Model3D>, action: (...args: never[]) => void): void {
  for (const [model, visual, matrix] of modelsOf(visuals)) {
    if (!(model instanceof type)) continue;
    const transform = new MatrixTransform3D(matrix);
    Reflect.apply(action, undefined, action.length > 2 ? [model, visual, transform] : [model, transform]);
  }
}

/** The viewport that shows a visual, or null. */
function getViewport3D(visual: Visual3D): Viewport3D | null {
  return selfAndVisualAncestors(visual).find((node) => node instanceof Viewport3D) ?? null;
}

/** The matrix from world space to a viewport's own coordinates. Throws if the viewport shows nothing. */
export function worldToViewport(viewport: Viewport3D | null): Matrix3D {
  const matrix = viewport && viewRectMatrix(viewport.camera, viewport.viewRect);
  if (matrix) return matrix;
  throw new InputError('there is no viewport with a size and a camera to project through', {
    wayOut: 'Ask in a Loaded handler or later, or call layOut(size) on the root first.',
  });
}

/** Helix's functions for trees of visuals. */
export const Visual3DHelper = {
  findBounds,
  traverse,
  getViewport3D,
  getViewport: getViewport3D,
  /** The first object of a class beneath `parent`, or null. */
  find<Found>(parent: DependencyObject, type: TypeArgument<Found>): Found | null {
    for (const node of selfAndDescendants(parent)) if (node !== parent && node instanceof type) return node;
    return null;
  },
  /** The matrix from a visual's space to world space. */
  getTransform: (visual: Visual3D): Matrix3D => visual.transformToAncestor().value,
  /** The transform from one of a visual's models to the visual, or null if the visual does not have the model. */
  getTransformTo(visual: Visual3D, model: Model3D): Transform3D | null {
    for (const [part, matrix] of selfAndParts(visual.visual3DModel, Matrix3D.identity))
      if (part === model) return new MatrixTransform3D(matrix);
    return null;
  },
  /** The matrix from a visual's space to its viewport's coordinates. */
  getViewportTransform: (visual: Visual3D): Matrix3D =>
    visual.transformToAncestor().value.append(worldToViewport(getViewport3D(visual))),
  isAttachedToViewport3D: (visual: Visual3D): boolean => getViewport3D(visual) !== null,
} as const;

const name = property(nullable(string), null, { affects: 'nothing' });

/** `AttachedProperties.Name` labels any object, with no name scope. */
export const AttachedProperties = {
  typeName: 'AttachedProperties',
  ...attachedMembers('AttachedProperties', { name }),
} as const;
