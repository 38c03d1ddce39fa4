import { prepareMesh } from '../../render/frame/frame-mesh.js';
import { AmbientLight, type Geometry3D, MeshGeometry3D } from '../../scene/index.js';
import type { Shot } from '../shot.js';
import type { Case } from './case.js';
import { takesLight } from './light-survey.js';
import { checkCamera } from './rules/camera.js';
import { checkLayering } from './rules/layering.js';
import { checkLights } from './rules/lights.js';
import { checkMaterials } from './rules/materials.js';
import { checkIndices, checkNormals } from './rules/meshes.js';
import { checkPlacement, nothingInView } from './rules/placement.js';
import { checkSeams } from './rules/seams.js';
import { emptyViewport } from './rules/viewports.js';
import { checkWinding } from './rules/winding.js';
import type { Survey } from './survey.js';

function* checkModels(shot: Shot): Generator<Case> {
  const done = new Set<unknown>();
  for (const [instance, model] of shot.tree.models.entries()) {
    if (done.has(model)) continue;
    done.add(model);
    const { geometry } = model;
    const element = shot.elementOf(instance);
    const broken = geometry instanceof MeshGeometry3D && checkIndices(geometry, element);
    if (broken) yield broken;
    if (isDrawable(geometry))
      for (const found of checkMaterials(model, element)) yield { ...found, instance };
  }
}

function isDrawable(geometry: Geometry3D | null): boolean {
  return !!geometry && prepareMesh(geometry).mesh.indices.length > 0;
}

function* checkShading(shot: Shot, survey: Survey): Generator<Case> {
  if (shot.tree.lights.every(({ light }) => light instanceof AmbientLight)) return;
  const done = new Set<unknown>();
  for (const side of shot.painted) {
    const { geometry, instance } = side;
    if (done.has(geometry) || !(geometry instanceof MeshGeometry3D) || !takesLight(side)) continue;
    done.add(geometry);
    for (const found of checkNormals(geometry, shot.elementOf(instance))) yield { ...found, instance };
  }
  yield* checkSeams(shot, survey);
}

/** Every rule for one viewport, causes before their effects. */
export function checkViewport(shot: Shot, survey: Survey | undefined, isOnWhite: boolean): Case[] {
  const models = [...checkModels(shot)];
  if (!shot.tree.models.some(({ geometry }) => isDrawable(geometry)))
    return models.length ? models : [emptyViewport(shot)];
  const blind = checkCamera(shot);
  if (blind) return [blind, ...models];
  const cases = [...models, ...checkPlacement(shot, survey)];
  if (survey) {
    const winding = [...checkWinding(shot, survey)];
    // Where the winding is wrong, the normals may well be right.
    const rewound = new Set(winding.filter(({ severity }) => severity !== 'note').map(({ at }) => at));
    const shading = [...checkShading(shot, survey)].filter(({ at }) => !rewound.has(at));
    const blamesNormals = shading.some(({ explains }) => explains === 'black');
    const lights = [...checkLights(shot, survey)].filter(
      ({ rule }) => !blamesNormals || rule !== 'light-reaches-nothing',
    );
    for (const found of [winding, lights, checkLayering(shot, survey, isOnWhite), shading])
      for (const each of found) cases.push(each);
  }
  const own = cases.filter(({ instance }) => instance === undefined || !shot.isScenery(instance));
  const isUnexplained = !survey?.seen.some(Boolean) && !own.some(({ explains }) => explains === 'empty');
  return isUnexplained ? [nothingInView(shot), ...own] : own;
}
