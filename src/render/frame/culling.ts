// Frustum culling of whole groups. Making a draw list takes as long as several frames, so a list is kept for as long
// as it has all that is in view and not much more. The picture never depends on which list is used.
import { copyMatrix, IDENTITY_ELEMENTS, isAffine } from '../../math/matrix-elements.js';
import { snapshotVersion } from '../../properties/changeable.js';
import { GeometryModel3D, Light, MeshGeometry3D, Model3DGroup, Visual3D } from '../../scene/index.js';
import type { MaterialLayer } from '../../scene/materials.js';
import type { Transformable } from '../../scene/transforms.js';
import { boxOf, type Frustum } from './frustum.js';
import { MATRIX_SIZE } from './layout.js';

/** Testing a group with fewer models would cost about as much as drawing it. */
const SMALLEST_GROUP = 4;
/** A scene with fewer models is drawn whole. */
const SMALLEST_SCENE = 256;
/** While the camera moves, a list also takes in this share of the view's size on each side. */
const SLACK = 0.25;

function partsOf(object: Transformable): readonly Transformable[] {
  if (!(object instanceof Visual3D)) return object instanceof Model3DGroup ? object.children.items : [];
  const model = object.visual3DModel;
  return model ? [model, ...object.visual3DChildren] : object.visual3DChildren;
}

/** A summary of what a visual, a model or a viewport contains. It lasts as long as the tree keeps its structure. */
export class Group {
  models = 0;
  /** The triangles of the full meshes of the shapes that have levels of detail. */
  shapeTriangles = 0;
  hasLights = false;
  /** Whether a material asks for correct transparency. */
  needsSorting = false;
  /** False if something may show outside the box, as lines, points and visuals that follow the camera do. */
  isBounded = true;
  /** The parts that are large enough to be tested by themselves. */
  subgroups: Map<Transformable, Group> | undefined;
  private box: number[] | undefined;
  private measuredAt = -1;

  /** `known` has the groups that have been made so far, since a Model3DGroup may be used in many places. */
  constructor(
    private readonly parts: readonly Transformable[],
    known = new Map<Transformable, Group>(),
  ) {
    for (const part of parts) {
      if (part instanceof GeometryModel3D) this.addModel(part);
      else if (part instanceof Light) this.hasLights = true;
      else this.addGroup(part, known);
    }
  }

  /** The box around the parts. It is undefined if they changed after version `since`, since moving parts are not worth measuring. */
  staticBox(owner: Transformable, since: number): number[] | undefined {
    const hasChanged = (after: number) =>
      owner.version > after && this.parts.some(({ version }) => version > after);
    if (this.box && !hasChanged(this.measuredAt)) return this.box;
    if (hasChanged(since)) return undefined;
    const edges = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    for (const part of this.parts) this.measure(part, IDENTITY_ELEMENTS, edges, this.subgroups?.get(part));
    this.measuredAt = snapshotVersion();
    return (this.box = edges.map((edge, i) => (i < 3 ? edges[i + 3] + edge : edge - edges[i - 3]) / 2));
  }

  private addModel(model: GeometryModel3D): void {
    this.models++;
    this.shapeTriangles += model.levels?.triangles ?? 0;
    this.needsSorting ||= (model.material as MaterialLayer | null)?.needsSorting === true;
    this.isBounded &&= !!model.levels || !model.geometry || model.geometry instanceof MeshGeometry3D;
  }

  private addGroup(part: Transformable, known: Map<Transformable, Group>): void {
    const group = known.get(part) ?? new Group(partsOf(part), known);
    if (part instanceof Visual3D && part.followView) group.isBounded = false;
    this.models += group.models;
    this.shapeTriangles += group.shapeTriangles;
    this.hasLights ||= group.hasLights;
    this.needsSorting ||= group.needsSorting;
    this.isBounded &&= group.isBounded;
    if (group.models < SMALLEST_GROUP) return;
    known.set(part, group);
    (this.subgroups ??= new Map()).set(part, group);
  }

  /** Widens `edges`, the least and then the greatest x, y and z, to a part. NaN stands for a box that is not known. */
  private measure(part: Transformable, outer: Float64Array, edges: number[], subgroup?: Group): void {
    const { transform } = part;
    const m = transform ? outer.slice() : outer;
    transform?.prependTo(m, 0);
    const bounds = part instanceof GeometryModel3D && (part.levels ?? part.geometry)?.bounds;
    const box = bounds ? !bounds.isEmpty && boxOf(bounds) : subgroup?.staticBox(part, Infinity);
    if (!box) for (const inner of partsOf(part)) this.measure(inner, m, edges);
    for (let axis = 0; box && axis < 3; axis++) {
      const middle = box[0] * m[axis] + box[1] * m[4 + axis] + box[2] * m[8 + axis] + m[12 + axis];
      const reach = isAffine(m, 0)
        ? box[3] * Math.abs(m[axis]) + box[4] * Math.abs(m[4 + axis]) + box[5] * Math.abs(m[8 + axis])
        : NaN;
      edges[axis] = Math.min(edges[axis], middle - reach);
      edges[axis + 3] = Math.max(edges[axis + 3], middle + reach);
    }
  }
}

/** Says which parts of one use of a group a draw list has. */
export interface Filter {
  /** The filter for a part, or undefined if the part is left out. */
  enter(part: Transformable): Filter | undefined;
}

export const EVERYTHING: Filter = { enter: () => EVERYTHING };
/** A light shines into the picture from a group that is off screen. */
const LIGHTS_ONLY: Filter = { enter: (part) => (hasLights(part) ? LIGHTS_ONLY : undefined) };

function hasLights(part: Transformable): boolean {
  return part instanceof Light || partsOf(part).some(hasLights);
}

/** A group without some of its subgroups. */
export class Selection implements Filter {
  models: number;

  /** Without `kept`, the selection has all of the group. */
  constructor(
    readonly group: Group,
    readonly kept?: Map<Transformable, Selection>,
  ) {
    this.models = group.models;
  }

  enter(part: Transformable): Filter | undefined {
    const subgroup = this.kept && this.group.subgroups?.get(part);
    if (!subgroup) return EVERYTHING;
    return this.kept.get(part) ?? (subgroup.hasLights ? LIGHTS_ONLY : undefined);
  }

  contains({ kept }: Selection): boolean {
    if (!this.kept) return true;
    return !!kept && [...kept].every(([part, inner]) => this.kept?.get(part)?.contains(inner));
  }
}

/** The subgroups that any of the frustums may see. `toView` is the matrix of the group's parts. */
function visibleIn(
  group: Group,
  toView: Float64Array,
  frustums: readonly Frustum[],
  since: number,
): Selection {
  if (!group.subgroups) return new Selection(group);
  const kept = new Map<Transformable, Selection>();
  const selection = new Selection(group, kept);
  const m = new Float64Array(MATRIX_SIZE);
  for (const [part, subgroup] of group.subgroups) {
    copyMatrix(toView, 0, m, 0);
    part.transform?.prependTo(m, 0);
    const box = subgroup.isBounded && subgroup.staticBox(part, since);
    const isMissed = box && frustums.every((frustum) => frustum.misses(m, 0, box));
    const inner = isMissed ? undefined : visibleIn(subgroup, m, frustums, since);
    if (inner) kept.set(part, inner);
    selection.models -= subgroup.models - (inner?.models ?? 0);
  }
  return selection;
}

/** Whether a scene is large enough that what is off screen is left out. */
export function isCulled(scene: Group): boolean {
  return scene.models >= SMALLEST_SCENE;
}

/**
 * What the next draw list should have, which is `current` if that still serves. `since` is the version of the last
 * picture, or Infinity before the first.
 */
export function select(
  scene: Group,
  view: readonly number[] | undefined,
  frustum: Frustum | undefined,
  current: Selection | undefined,
  since: number,
): Selection {
  const whole = current && !current.kept ? current : new Selection(scene);
  if (!view || !frustum || !isCulled(scene)) return whole;
  const toView = Float64Array.from(view);
  const needed = visibleIn(scene, toView, [frustum], since);
  // A list that has all that is needed is kept, unless it is several times too large and a new list would halve it.
  if (current?.contains(needed) && current.models <= 6 * needed.models + SMALLEST_SCENE) return current;
  const next = current ? visibleIn(scene, toView, [frustum, frustum.widened(SLACK)], since) : needed;
  if (current?.contains(needed) && current.models <= 2 * next.models) return current;
  // Unless most of the scene is left out, making lists would cost more than it saves.
  return 4 * next.models <= scene.models ? next : whole;
}
