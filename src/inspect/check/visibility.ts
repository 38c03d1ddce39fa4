// What a viewport shows, found by drawing it. Most scenes need two or three small sketches; the rest are
// drawn only where the scene gives cause.
import type { Backend, Frame } from '../../render/frame/frame.js';
import * as layout from '../../render/frame/layout.js';
import { ProjectionCamera } from '../../scene/index.js';
import { isOpaque, NO_AMBIENT, NO_NUMBERS } from '../passes.js';
import type { ViewportSnapshot, Side } from '../snapshot.js';
import { type LightReach, measureLightReach } from './light-reach.js';
import { idPassOf, type TestImage, TestRenderer, countPixels } from './test-renderer.js';

export type Plane = 'near' | 'far';

/** Pixels are those of a sketch, and are counted by the index of their side. */
export interface Visibility {
  readonly seen: Uint32Array;
  /** Where a side with no material is nearer than all that is drawn. */
  readonly culled: Uint32Array;
  /** What would show but for each of the camera's planes. */
  readonly cut: Partial<Record<Plane, Uint32Array>>;
  /** Sides that lie in one another, the earlier first. */
  readonly coincident: readonly (readonly [Side, Side])[];
  /** Each see-through side that keeps a later one from showing through it. */
  readonly hiding: ReadonlyMap<Side, Side>;
  /** Each side with no depth that a later one behind it is painted over. */
  readonly paintedOver: ReadonlyMap<Side, Side>;
  readonly lights: readonly LightReach[];
  /** Draws the viewport as it is. */
  colors(): Promise<TestImage>;
}

const TEST_IMAGE_SIZE = 256;
const MAX_TEST_IMAGE_SIZE = 2048;
/** Fewer pixels than this are put down to edges and rounding. */
export const MIN_PIXELS = 6;
/** As shares of the distance: surfaces this near each other fight, and a bare side must be this much nearer. */
const COINCIDENT = 5e-5;
const CLEARLY_NEARER = 1e-3;
const GOLDEN_RATIO = 0.618034;

const isSolid = ({ passes }: Side): boolean => passes.some(isOpaque);
export const writesDepth = ({ passes }: Side): boolean =>
  passes.some(({ flags }) => flags & layout.WRITE_DEPTH);
export const hasColor = ({ passes }: Side): boolean =>
  passes.some(({ paint }) => paint[layout.PAINT_TINT + 3] > 0);
const jitterOf = ({ instance }: Side): number => COINCIDENT * ((instance * GOLDEN_RATIO) % 1);

/** How far the near plane is drawn in to see what it cuts. */
export const NEAR_PLANE_FACTOR = 100;

/** Reads the camera at once, so call it while the scene is as in the snapshot; the drawing comes later. */
export function planVisibility(
  snapshot: ViewportSnapshot,
): ((backend: Backend) => Promise<Visibility>) | undefined {
  const { frame, camera, depthRange, placement } = snapshot;
  if (!frame || !depthRange) return undefined;
  const reach = Math.max(Math.abs(depthRange.near), Math.abs(depthRange.far));
  const room = 2 * CLEARLY_NEARER * reach;
  const projection = snapshot.projectionWithRoom(room) ?? frame.projection;
  const opened: Partial<Record<Plane, Float32Array>> = {};
  if (camera instanceof ProjectionCamera) {
    const { nearPlaneDistance: near, farPlaneDistance: far } = camera;
    const openedTo = (planes: object) =>
      snapshot.projectionWithRoom(room, Object.assign(camera.cloneCurrentValue(), planes));
    if (depthRange.near < near && near > 0)
      opened.near = openedTo({ nearPlaneDistance: near / NEAR_PLANE_FACTOR });
    if (depthRange.far > far) opened.far = openedTo({ farPlaneDistance: Infinity });
  }
  const { left, top, right, bottom } = placement.clip;
  const scaleFor = (side: number): number => Math.min(1, side / Math.max(right - left, bottom - top));
  const rendererAt = (backend: Backend, side: number) =>
    new TestRenderer(backend, { ...frame, projection }, reach, scaleFor(side));
  return async (backend) => {
    const small = await measure(snapshot, frame, rendererAt(backend, TEST_IMAGE_SIZE), opened);
    // A speck can fall between the pixels of a small image.
    const isSettled =
      small.seen.some(Boolean) || small.culled.some(Boolean) || scaleFor(TEST_IMAGE_SIZE) === 1;
    return isSettled ? small : measure(snapshot, frame, rendererAt(backend, MAX_TEST_IMAGE_SIZE), opened);
  };
}

async function measure(
  snapshot: ViewportSnapshot,
  frame: Frame,
  renderer: TestRenderer,
  opened: Partial<Record<Plane, Float32Array>>,
): Promise<Visibility> {
  const { sides, painted } = snapshot;
  const colored = painted.filter(hasColor);
  const markers = colored.map((side) => idPassOf(side, jitterOf(side)));
  const unlit = { lights: NO_NUMBERS, ambient: NO_AMBIENT };
  const culledPasses = colored
    .map((side) => snapshot.otherSideOf(side))
    .filter(({ passes, mesh }) => passes.length === 0 && mesh.primitive === 'triangles')
    .map((side) => idPassOf(side, CLEARLY_NEARER));

  const twoSided = await renderer.drawIds([...markers, ...culledPasses], unlit);
  const culled = countPixels(twoSided, sides, (at) => sides[twoSided[at] - 1].passes.length === 0);
  const map = culled.some(Boolean) ? await renderer.drawIds(markers, unlit) : twoSided;
  const seen = countPixels(map, sides);

  const cut: Visibility['cut'] = {};
  for (const plane of ['near', 'far'] as const) {
    if (!opened[plane]) continue;
    const open = await renderer.drawIds(markers, { ...unlit, projection: opened[plane] });
    cut[plane] = countPixels(open, sides, (at) => open[at] !== map[at]);
  }
  const real = painted.flatMap(({ passes }) => passes);
  const colors = (changes?: Partial<Frame>) =>
    renderer.draw(real, { transparency: frame.transparency, ...changes });
  return {
    seen,
    culled,
    cut,
    coincident: await findCoincident(renderer, snapshot, colored, map),
    ...(await findMisordered(renderer, snapshot, map, colors)),
    lights: seen.some(Boolean) ? await measureLightReach(renderer, snapshot, colored, map) : [],
    colors: () => colors({ multisampled: frame.multisampled }),
  };
}

/** The pairs of sides that two maps have at the same pixels, where there are enough that `counts` accepts. */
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

/** Nudged the other way, sides that lie in one another change places over whole areas, not just along a crossing. */
async function findCoincident(
  renderer: TestRenderer,
  { sides }: ViewportSnapshot,
  colored: readonly Side[],
  map: TestImage,
): Promise<[Side, Side][]> {
  const first = colored.at(0)?.passes[0];
  const looksAlike = ({ passes }: Side) =>
    passes.length === 1 && passes[0].layer === first?.layer && !first.maps?.length;
  if (colored.every(looksAlike) || colored.at(0)?.instance === colored.at(-1)?.instance) return [];
  const other = await renderer.drawIds(colored.map((side) => idPassOf(side, COINCIDENT - jitterOf(side))));
  const around = [1, renderer.width, renderer.width + 1];
  const isArea = (at: number) =>
    around.every((step) => map[at + step] === map[at] && other[at + step] === other[at]);
  return pairsIn(map, other, sides, isArea).map(([a, b]) => (a.index < b.index ? [a, b] : [b, a]));
}

function differ(first: number, second: number): boolean {
  return [0, 8, 16, 24].some((shift) => Math.abs(((first >>> shift) & 255) - ((second >>> shift) & 255)) > 8);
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
    later.index > near.index && !isSolid(near) && differ(asDrawn[at], sorted[at]);
  const nearestDepth = await renderer.drawIds(painted.filter(writesDepth).map((side) => idPassOf(side)));
  return {
    hiding: new Map(pairsIn(nearestDepth, last, sides, isWrong)),
    paintedOver: new Map(
      pairsIn(map, last, sides, (at, near, later) => !writesDepth(near) && isWrong(at, near, later)),
    ),
  };
}
