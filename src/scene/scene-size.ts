import { checkLimit, checkMemory, type Limits, type PictureLimits } from '../diagnostics/limits.js';
import { type Material, MaterialGroup } from './materials.js';
import { type Geometry3D, MeshGeometry3D } from '../mesh/mesh-geometry.js';
import { GeometryModel3D, type LevelsOfDetail, type Model3D, Model3DGroup } from './models.js';
import type { Visual3D } from './visuals.js';

interface Size {
  models: number;
  /** Groups are counted apart from models, because a binary tree of models needs as many groups as it has models. */
  groups: number;
  lights: number;
  /** How many levels deep the groups are nested. */
  height: number;
  triangles: number;
}

/** A model counts once towards the limits for every 8 parts of its materials, since each part is another pass. */
export const MATERIAL_PARTS_PER_MODEL = 8;

/** The peak memory, as measured, for each use of a model or of a group in a picture. */
export const BYTES_PER_MODEL = 2000;
/** The memory that making a shape's triangle takes, besides that of the finished mesh. */
const BYTES_PER_SHAPE_TRIANGLE = 220;

/** The peak memory of a mesh, with its normals and its copies in the Frame and in the back end. */
export function meshBytes(vertices: number, triangles: number): number {
  return 110 * vertices + 35 * triangles;
}

/** Returns the number of triangles that the shapes will make. */
function checkMeshPlans(visuals: readonly Visual3D[], limits: Limits): number {
  const keys = new Set<string | undefined>();
  let triangles = 0;
  const add = (visual: Visual3D, depth: number): void => {
    checkLimit(limits, 'elementDepth', depth, visual.location);
    const plan = visual.meshPlan;
    if (plan && (plan.key === undefined || !keys.has(plan.key))) {
      keys.add(plan.key);
      checkLimit(limits, 'shapeTriangles', (triangles += plan.triangles), visual.location);
    }
    for (const child of visual.visual3DChildren) add(child, depth + 1);
  };
  for (const visual of visuals) add(visual, 1);
  checkMemory(limits, BYTES_PER_SHAPE_TRIANGLE * triangles + meshBytes(triangles / 2, triangles));
  return triangles;
}

/**
 * Throws if a scene exceeds the limits. A shared group is measured once and counted at each use, so the check stays
 * quick even for resources that double at every level. With `choosesLevels`, the caller counts the triangles of
 * round shapes, once it knows their levels of detail.
 */
export function checkSceneSize(
  visuals: readonly Visual3D[],
  limits: PictureLimits,
  choosesLevels = false,
): void {
  const geometries = new Set<Geometry3D | LevelsOfDetail>();
  let bytes = BYTES_PER_SHAPE_TRIANGLE * checkMeshPlans(visuals, limits);
  const groupSizes = new Map<Model3DGroup, Size>();
  const partCounts = new Map<MaterialGroup, number>();

  function countParts(material: Material | null, depth: number): number {
    if (!(material instanceof MaterialGroup)) return material ? 1 : 0;
    checkLimit(limits, 'elementDepth', depth, material.location);
    const count =
      partCounts.get(material) ??
      material.children.items.reduce((sum, child) => sum + countParts(child, depth + 1), 1);
    partCounts.set(material, count);
    return count;
  }

  function addModel(model: Model3D, depth: number, total: Size): void {
    if (model instanceof Model3DGroup) {
      const size = groupSizes.get(model) ?? measureGroup(model, depth);
      checkLimit(limits, 'elementDepth', depth + size.height - 1, model.location);
      total.height = Math.max(total.height, size.height + 1);
      total.models += size.models;
      total.groups += size.groups;
      total.lights += size.lights;
      total.triangles += size.triangles;
    } else if (model instanceof GeometryModel3D) {
      const { levels, material, backMaterial } = model;
      // Reading a round shape's geometry would tessellate it.
      const geometry = levels ? null : model.geometry;
      const uses = Math.ceil(
        (countParts(material, 1) + countParts(backMaterial, 1)) / MATERIAL_PARTS_PER_MODEL,
      );
      // A position is transformed and lit even if no triangle uses it.
      const indices =
        geometry instanceof MeshGeometry3D ? geometry.triangleIndices.count : 3 * (levels?.triangles ?? 0);
      const vertices = geometry?.positions.count ?? indices / 6;
      const source = levels ?? geometry;
      if (source && !geometries.has(source)) {
        geometries.add(source);
        bytes += meshBytes(vertices, indices / 3);
      }
      total.models += Math.max(uses, 1);
      if (!(levels && choosesLevels)) total.triangles += uses * Math.floor(Math.max(indices, vertices) / 3);
    } else total.lights++;
    checkLimit(limits, 'lights', total.lights, model.location);
    checkLimit(limits, 'models', Math.max(total.models, total.groups / 2), model.location);
    checkLimit(limits, 'triangles', total.triangles, model.location);
  }

  function measureGroup(group: Model3DGroup, depth: number): Size {
    checkLimit(limits, 'elementDepth', depth, group.location);
    const size = { models: 0, groups: 1, lights: 0, height: 1, triangles: 0 };
    for (const child of group.children.items) addModel(child, depth + 1, size);
    groupSizes.set(group, size);
    return size;
  }

  function addVisual(visual: Visual3D, depth: number, total: Size): void {
    const model = visual.visual3DModel;
    if (model) addModel(model, depth + 1, total);
    for (const child of visual.visual3DChildren) addVisual(child, depth + 1, total);
  }

  const total = { models: 0, groups: 0, lights: 0, height: 0, triangles: 0 };
  for (const visual of visuals) addVisual(visual, 1, total);
  checkMemory(limits, bytes + BYTES_PER_MODEL * (total.models + total.groups));
}
