// Measures what a viewport shows, by drawing small test images. Most scenes need two or three. The others are
// drawn only if the scene gives cause.
import type { Backend, Frame } from '../../render/frame/frame.js';
import * as layout from '../../render/frame/layout.js';
import { type Geometry3D, ProjectionCamera } from '../../scene/index.js';
import type { Inspection } from '../inspection.js';
import { NO_AMBIENT, NO_NUMBERS } from '../passes.js';
import { hidesAll, hasColor, isTextured, writesDepth } from '../shading.js';
import type { Side, ViewportSnapshot } from '../snapshot.js';
import type { Observation } from './appearance.js';
import { type ColorFault, findColorFaults, sidesInView } from './color-faults.js';
import { findMeshWithBadNormals, type LightReach, measureLightReach } from './light-reach.js';
import {
  countPixels,
  differ,
  idPassOf,
  MIN_PIXELS,
  TEST_IMAGE_SIZE,
  type TestImage,
  TestRenderer,
} from './test-renderer.js';

export type Plane = 'near' | 'far';

/** What is in view. The arrays count pixels of the test image, and are indexed by side. */
export interface Visibility {
  /** The pixels at which the side is the nearest that is drawn. */
  readonly seen: Uint32Array;
  /** The pixels at which a side with no material is nearer than everything that is drawn. */
  readonly culled: Uint32Array;
  /** The pixels that the near or far plane takes from the side. */
  readonly cut: Partial<Record<Plane, Uint32Array>>;
  /** Pairs of sides that lie in the same plane, in drawing order. */
  readonly coincident: readonly (readonly [Side, Side])[];
  /** Maps a translucent side to a later side that its depth hides. */
  readonly hiding: ReadonlyMap<Side, Side>;
  /** Maps a side that writes no depth to a later side that is behind it, yet is painted over it. */
  readonly paintedOver: ReadonlyMap<Side, Side>;
  readonly lights: readonly LightReach[];
  /** A mesh whose normals are why no light reaches anything. */
  readonly badNormals: Geometry3D | undefined;
  /** If the viewport is blank or black, the sides that ought to show in it. */
  readonly suspects: readonly Side[];
  /** What makes the suspects black or transparent. */
  readonly colorFaults: readonly ColorFault[];
}

const MAX_TEST_IMAGE_SIZE = 2048;

/** Surfaces that are closer than this fraction of their distance count as coincident. */
const COINCIDENT = 5e-5;
/** A culled side counts only if it is nearer than the drawn ones by this fraction of its distance. */
const CLEARLY_NEARER = 1e-3;
const GOLDEN_RATIO = 0.618034;

const isSolid = ({ passes }: Side): boolean => passes.some(hidesAll);
/** A depth bias that differs from model to model. `findCoincident` reverses it to see which surfaces swap. */
const biasOf = ({ instance }: Side): number => COINCIDENT * ((instance * GOLDEN_RATIO) % 1);

/** To see what the near plane cuts off, its distance is divided by this. */
export const NEAR_PLANE_FACTOR = 100;

/** For each clipping plane that cuts the models' bounds, a projection in which that plane is out of the way. */
function openedProjections(snapshot: ViewportSnapshot, room: number): Partial<Record<Plane, Float32Array>> {
  const { camera, depthRange } = snapshot;
  if (!(camera instanceof ProjectionCamera) || !depthRange) return {};
  const { nearPlaneDistance: near, farPlaneDistance: far } = camera;
  const openedTo = (planes: object) =>
    snapshot.projectionWithRoom(room, Object.assign(camera.cloneCurrentValue(), planes));
  return {
    ...(depthRange.near < near &&
      near > 0 && { near: openedTo({ nearPlaneDistance: near / NEAR_PLANE_FACTOR }) }),
    ...(depthRange.far > far && { far: openedTo({ farPlaneDistance: Infinity }) }),
  };
}

/** Undefined for a viewport that has no Frame, as when its camera is unusable. */
export async function measureVisibility(
  inspection: Inspection,
  snapshot: ViewportSnapshot,
  { appearance }: Observation,
  backend: Backend,
): Promise<Visibility | undefined> {
  const { frame, depthRange } = snapshot;
  if (!frame || !depthRange) return undefined;
  const reach = Math.max(Math.abs(depthRange.near), Math.abs(depthRange.far));
  const room = 2 * CLEARLY_NEARER * reach;
  const [projection, opened] = inspection.withScene(
    () => [snapshot.projectionWithRoom(room) ?? frame.projection, openedProjections(snapshot, room)] as const,
  );
  const rendererAt = (size: number) => new TestRenderer(backend, { ...frame, projection }, size, reach);
  let renderer = rendererAt(TEST_IMAGE_SIZE);
  let measured = await measure(snapshot, frame, renderer, opened);
  // A very small model can fall between the pixels of a small image.
  if (renderer.scale < 1 && !measured.seen.some(Boolean) && !measured.culled.some(Boolean))
    measured = await measure(snapshot, frame, (renderer = rendererAt(MAX_TEST_IMAGE_SIZE)), opened);
  const suspects = appearance === 'visible' ? [] : await sidesInView(renderer, snapshot);
  return { ...measured, suspects, colorFaults: await findColorFaults(renderer, suspects) };
}

async function measure(
  snapshot: ViewportSnapshot,
  frame: Frame,
  renderer: TestRenderer,
  opened: Partial<Record<Plane, Float32Array>>,
): Promise<Omit<Visibility, 'suspects' | 'colorFaults'>> {
  const { sides, painted } = snapshot;
  const colored = painted.filter(hasColor);
  const idPasses = colored.map((side) => idPassOf(side, biasOf(side)));
  const unlit = { lights: NO_NUMBERS, ambient: NO_AMBIENT };
  const culledPasses = colored
    .map((side) => snapshot.otherSideOf(side))
    .filter(({ passes, mesh }) => passes.length === 0 && mesh.primitive === 'triangles')
    .map((side) => idPassOf(side, CLEARLY_NEARER));

  const twoSided = await renderer.drawIds([...idPasses, ...culledPasses], unlit);
  const culled = countPixels(twoSided, sides, (at) => sides[twoSided[at] - 1].passes.length === 0);
  const biased = culled.some(Boolean) ? await renderer.drawIds(idPasses, unlit) : twoSided;
  const coincident = await findCoincident(renderer, snapshot, colored, biased);
  // Between coincident surfaces the bias picks the winner, so only an unbiased drawing matches the picture.
  const map = coincident.length
    ? await renderer.drawIds(
        colored.map((side) => idPassOf(side)),
        unlit,
      )
    : biased;
  const seen = countPixels(map, sides);

  const cut: Visibility['cut'] = {};
  for (const plane of ['near', 'far'] as const) {
    if (!opened[plane]) continue;
    const open = await renderer.drawIds(idPasses, { ...unlit, projection: opened[plane] });
    cut[plane] = countPixels(open, sides, (at) => open[at] !== biased[at]);
  }
  const real = painted.flatMap(({ passes }) => passes);
  const colors = (changes?: Partial<Frame>) =>
    renderer.draw(real, { transparency: frame.transparency, ...changes });
  const lights = seen.some(Boolean) ? await measureLightReach(renderer, snapshot, colored, map) : [];
  return {
    seen,
    culled,
    cut,
    coincident,
    ...(await findMisordered(renderer, snapshot, map, colors)),
    lights,
    badNormals: await findMeshWithBadNormals(renderer, colored, lights),
  };
}

/** The pairs of sides that two ID buffers have at the same pixels. `counts` must accept several of those pixels. */
function pairsIn(
  first: TestImage,
  second: TestImage,
  sides: readonly Side[],
  counts: (at: number, first: Side, second: Side) => boolean,
): [Side, Side][] {
  const pixels = new Map<number, number>();
  const pairs: [Side, Side][] = [];
  for (let at = 0; at < first.length; at++) {
    if (first[at] === second[at] || !first[at] || !second[at]) continue;
    const pair: [Side, Side] = [sides[first[at] - 1], sides[second[at] - 1]];
    if (pair[0].instance === pair[1].instance || !counts(at, ...pair)) continue;
    const key = first[at] * 2 ** 24 + second[at];
    const count = (pixels.get(key) ?? 0) + 1;
    pixels.set(key, count);
    if (count === MIN_PIXELS) pairs.push(pair);
  }
  return pairs;
}

/** With the depth biases reversed, coincident sides swap over whole areas. Sides that only cross swap along a line. */
async function findCoincident(
  renderer: TestRenderer,
  { sides }: ViewportSnapshot,
  colored: readonly Side[],
  map: TestImage,
): Promise<[Side, Side][]> {
  const first = colored.at(0)?.passes[0];
  const looksAlike = ({ passes }: Side) =>
    passes.length === 1 && passes[0].layer === first?.layer && !isTextured(first);
  if (colored.every(looksAlike) || colored.at(0)?.instance === colored.at(-1)?.instance) return [];
  const other = await renderer.drawIds(colored.map((side) => idPassOf(side, COINCIDENT - biasOf(side))));
  const around = [1, renderer.width, renderer.width + 1];
  const isArea = (at: number) =>
    around.every((step) => map[at + step] === map[at] && other[at + step] === other[at]);
  return pairsIn(map, other, sides, isArea).map(([a, b]) => (a.index < b.index ? [a, b] : [b, a]));
}

async function findMisordered(
  renderer: TestRenderer,
  { sides, painted, frame }: ViewportSnapshot,
  map: TestImage,
  colors: (changes: Partial<Frame>) => Promise<TestImage>,
): Promise<Pick<Visibility, 'hiding' | 'paintedOver'>> {
  const lastInstance = painted.at(-1)?.instance;
  const suspects = painted.filter((side) => side.instance !== lastInstance && !isSolid(side));
  if (suspects.length === 0 || frame?.transparency === 'correct')
    return { hiding: new Map(), paintedOver: new Map() };
  // What would be drawn last at each pixel, if only solid sides wrote depth.
  const last = await renderer.drawIds(
    painted.filter(hasColor).map((side) => idPassOf(side, 0, isSolid(side) ? layout.WRITE_DEPTH : 0)),
  );
  const [asDrawn, sorted] = [await colors({}), await colors({ transparency: 'correct' })];
  const isWrong = (at: number, near: Side, later: Side) =>
    later.index > near.index && !isSolid(near) && differ(asDrawn[at], sorted[at], 8);
  const nearestDepth = await renderer.drawIds(painted.filter(writesDepth).map((side) => idPassOf(side)));
  return {
    hiding: new Map(pairsIn(nearestDepth, last, sides, isWrong)),
    paintedOver: new Map(
      pairsIn(map, last, sides, (at, near, later) => !writesDepth(near) && isWrong(at, near, later)),
    ),
  };
}
