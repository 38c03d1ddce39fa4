import { prepareMesh } from '../../render/frame/frame-mesh.js';
import { AmbientLight, type Geometry3D, MeshGeometry3D } from '../../scene/index.js';
import type { ViewportSnapshot } from '../snapshot.js';
import type { Violation } from './violation.js';
import { takesLight } from './light-reach.js';
import { checkCamera } from './rules/camera.js';
import { checkLayering } from './rules/layering.js';
import { checkLights } from './rules/lights.js';
import { checkMaterials } from './rules/materials.js';
import { checkIndices, checkNormals } from './rules/meshes.js';
import { checkPlacement, nothingInView } from './rules/placement.js';
import { checkSeams } from './rules/seams.js';
import { emptyViewport } from './rules/viewports.js';
import { checkWinding } from './rules/winding.js';
import type { Visibility } from './visibility.js';

function* checkModels(snapshot: ViewportSnapshot): Generator<Violation> {
  const done = new Set<unknown>();
  for (const [instance, model] of snapshot.tree.models.entries()) {
    if (done.has(model)) continue;
    done.add(model);
    const { geometry } = model;
    const element = snapshot.elementOf(instance);
    const broken = geometry instanceof MeshGeometry3D && checkIndices(geometry, element);
    if (broken) yield broken;
    if (isDrawable(geometry))
      for (const found of checkMaterials(model, element)) yield { ...found, instance };
  }
}

function isDrawable(geometry: Geometry3D | null): boolean {
  return !!geometry && prepareMesh(geometry).mesh.indices.length > 0;
}

function* checkShading(snapshot: ViewportSnapshot, visibility: Visibility): Generator<Violation> {
  if (snapshot.tree.lights.every(({ light }) => light instanceof AmbientLight)) return;
  const done = new Set<unknown>();
  for (const side of snapshot.painted) {
    const { geometry, instance } = side;
    if (done.has(geometry) || !(geometry instanceof MeshGeometry3D) || !takesLight(side)) continue;
    done.add(geometry);
    for (const found of checkNormals(geometry, snapshot.elementOf(instance))) yield { ...found, instance };
  }
  yield* checkSeams(snapshot, visibility);
}

/** Every rule for one viewport, causes before their effects. */
export function checkViewport(
  snapshot: ViewportSnapshot,
  visibility: Visibility | undefined,
  isOnWhite: boolean,
): Violation[] {
  const models = [...checkModels(snapshot)];
  if (!snapshot.tree.models.some(({ geometry }) => isDrawable(geometry)))
    return models.length ? models : [emptyViewport(snapshot)];
  const blind = checkCamera(snapshot);
  if (blind) return [blind, ...models];
  const violations = [...models, ...checkPlacement(snapshot, visibility)];
  if (visibility) {
    const winding = [...checkWinding(snapshot, visibility)];
    // Where the winding is wrong, the normals may well be right.
    const rewound = new Set(winding.filter(({ severity }) => severity !== 'note').map(({ at }) => at));
    const shading = [...checkShading(snapshot, visibility)].filter(({ at }) => !rewound.has(at));
    const blamesNormals = shading.some(({ explains }) => explains === 'black');
    const lights = [...checkLights(snapshot, visibility)].filter(
      ({ rule }) => !blamesNormals || rule !== 'light-reaches-nothing',
    );
    for (const found of [winding, lights, checkLayering(snapshot, visibility, isOnWhite), shading])
      for (const each of found) violations.push(each);
  }
  const own = violations.filter(({ instance }) => instance === undefined || !snapshot.isScenery(instance));
  const isUnexplained = !visibility?.seen.some(Boolean) && !own.some(({ explains }) => explains === 'empty');
  return isUnexplained ? [nothingInView(snapshot), ...own] : own;
}
