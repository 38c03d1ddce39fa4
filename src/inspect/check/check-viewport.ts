// Applies every rule to one viewport, and decides which violations are why it is blank.
import { prepareMesh } from '../../render/frame/frame-mesh.js';
import { AmbientLight, type Geometry3D, MeshGeometry3D } from '../../scene/index.js';
import { takesLight } from '../shading.js';
import type { ViewportSnapshot } from '../snapshot.js';
import type { Observation } from './appearance.js';
import { checkCamera } from './rules/camera.js';
import { checkColors } from './rules/colors.js';
import { checkLabels } from './rules/labels.js';
import { checkLayering } from './rules/layering.js';
import { checkLights, darkLight } from './rules/lights.js';
import { checkMaterials } from './rules/materials.js';
import { checkIndices, checkNormals, normalsMissLight } from './rules/meshes.js';
import { checkPlacement, nothingInView } from './rules/placement.js';
import { checkSeams } from './rules/seams.js';
import { checkWinding } from './rules/winding.js';
import type { Violation } from './violation.js';
import type { Visibility } from './visibility.js';

function isDrawable(geometry: Geometry3D | null): boolean {
  return !!geometry && prepareMesh(geometry).mesh.indices.length > 0;
}

/** Code-behind often fills such a viewport, so this is never an error. */
function noModels({ viewport, tree }: ViewportSnapshot): Violation {
  const explain = () => ({
    cause: `this viewport has no ${tree.models.length ? 'mesh with a whole triangle' : 'model with a Geometry'} to draw`,
    fix: 'Add a GeometryModel3D with a MeshGeometry3D and a Material. Code-behind that would add one is not run.',
  });
  return { rule: 'no-models', at: viewport, severity: 'warning', explain };
}

/** A general finding for a blank viewport that no rule explains. */
function unexplained({ viewport, frame }: ViewportSnapshot, { appearance }: Observation): Violation {
  const explain = () => ({
    cause: `this viewport's models are in view, but ${appearance === 'black' ? 'are black' : 'cannot be seen'}, and no single cause was found`,
    fix: `${frame?.lighting?.castShadows ? 'A shadow may cover them: try without --cast-shadows. ' : ''}Run probe at a point on a model, to see how its colour is made.`,
  });
  return { rule: 'blank-viewport', at: viewport, severity: 'warning', explains: appearance, explain };
}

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

function* checkShading(snapshot: ViewportSnapshot, visibility: Visibility): Generator<Violation> {
  if (snapshot.tree.lights.every(({ light }) => light instanceof AmbientLight)) return;
  const done = new Set<unknown>();
  for (const side of snapshot.painted) {
    const { geometry, instance } = side;
    if (done.has(geometry) || !(geometry instanceof MeshGeometry3D) || !takesLight(side)) continue;
    done.add(geometry);
    const element = snapshot.elementOf(instance);
    const found = [...checkNormals(geometry, element)];
    const missesLight =
      visibility.badNormals === geometry ||
      visibility.colorFaults.some((fault) => fault.isDueToNormals && fault.side.geometry === geometry);
    if (missesLight && !found.some(({ explains }) => explains))
      found.push(normalsMissLight(geometry, element));
    for (const each of found) yield { ...each, instance };
  }
  yield* checkSeams(snapshot, visibility);
}

/** The rules that depend on what is in view. A cause comes before its effects. */
function checkView(
  snapshot: ViewportSnapshot,
  visibility: Visibility,
  observation: Observation,
): Violation[] {
  const winding = [...checkWinding(snapshot, visibility)];
  // A mesh with the wrong winding may still have correct normals.
  const rewound = new Set(winding.filter(({ severity }) => severity !== 'note').map(({ at }) => at));
  const shading = [...checkShading(snapshot, visibility)].filter(({ at }) => !rewound.has(at));
  // Bad normals can make a correctly aimed light appear to miss the model.
  const blamesNormals = shading.some(({ explains }) => explains);
  const lights = [...checkLights(snapshot, visibility)].filter(
    ({ rule, severity }) => !blamesNormals || rule !== 'light-reaches-nothing' || severity !== 'note',
  );
  const layering = checkLayering(snapshot, visibility, observation.appearance);
  return [...winding, ...lights, ...layering, ...shading, ...checkLabels(snapshot, visibility)];
}

function findViolations(
  snapshot: ViewportSnapshot,
  visibility: Visibility | undefined,
  observation: Observation,
): Violation[] {
  const models = [...checkModels(snapshot)];
  if (!snapshot.tree.models.some(({ geometry }) => isDrawable(geometry)))
    return models.length ? models : [noModels(snapshot)];
  const camera = checkCamera(snapshot);
  if (camera) return [camera, ...models];
  const placement = [...checkPlacement(snapshot, visibility)];
  if (!visibility) return [...models, ...placement];
  // A fault in a model's brush or mapping also causes a colour fault, which is not reported a second time.
  const { tree } = snapshot;
  const explained = new Set(
    models.flatMap(({ instance, explains }) =>
      explains && instance !== undefined ? tree.models[instance] : [],
    ),
  );
  const colors = [...checkColors(snapshot, visibility, observation)].filter(
    ({ rule, instance = 0 }) => !/texture|invisible/.test(rule) || !explained.has(tree.models[instance]),
  );
  return [...models, ...placement, ...colors, ...checkView(snapshot, visibility, observation)];
}

/** A viewport's violations, and which of them are the causes if it is blank. */
export function checkViewport(
  snapshot: ViewportSnapshot,
  visibility: Visibility | undefined,
  observation: Observation,
): { violations: Violation[]; causes: Set<Violation> } {
  const violations = findViolations(snapshot, visibility, observation).filter(
    ({ instance }) => instance === undefined || !snapshot.isScenery(instance),
  );
  const { appearance } = observation;
  // A model seen edge-on can leave a trace in the picture, and yet cover no pixel's centre.
  const isTrace = appearance === 'visible' && !observation.isHiddenIn2D && !visibility?.seen.some(Boolean);
  if (isTrace && !violations.some(({ explains }) => explains === 'empty'))
    violations.unshift(nothingInView(snapshot));
  if (appearance === 'visible' || violations.at(0)?.rule === 'no-models')
    return { violations, causes: new Set() };

  const faults =
    visibility?.colorFaults.filter(({ result }) => appearance !== 'background' || result !== 'black') ?? [];
  const isCause = ({ explains, instance }: Violation): boolean =>
    explains === appearance ||
    faults.some(
      ({ factor, side }) =>
        factor === explains &&
        (instance === undefined || side.geometry === snapshot.tree.models[instance].geometry),
    );
  // If a side has other faults too, those are reported first.
  const unlit = faults.find(
    ({ factor, side }) =>
      factor === 'light' && !faults.some((other) => other.side === side && other.factor !== 'light'),
  );
  if (visibility && unlit && !violations.some((each) => each.explains === 'light' && isCause(each)))
    violations.unshift(darkLight(snapshot, visibility, unlit.side));
  if (faults.length === 0 && !violations.some(isCause)) {
    const isInView = appearance !== 'empty' || visibility?.seen.some((pixels) => pixels > 1);
    violations.unshift(isInView ? unexplained(snapshot, observation) : nothingInView(snapshot));
  }
  return { violations, causes: new Set(violations.filter(isCause)) };
}
