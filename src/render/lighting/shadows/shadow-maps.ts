// Draws the shadow maps of a Frame's lights, with any back end.
import { Matrix3D, Point3D, Vector3D } from '../../../math/index.js';
import { drawDepth } from '../../frame/depth.js';
import { type Backend, type Frame, reverseDepth } from '../../frame/frame.js';
import * as layout from '../../frame/layout.js';
import { recordAt } from '../../frame/passes.js';
import { opacityPaints, packPasses, shadowPassesOf, withBothSides, withHoles } from './casters.js';
import * as shadow from './layout.js';
import { type LightView, MARGIN, viewsOf } from './light-views.js';
import { findReceivers, type Receiver } from './receivers.js';

/** Each light costs at least one drawing of the whole scene. Later lights cast no shadows. */
const MAX_CASTING_LIGHTS = 16;
/** If the maps would have more texels than this together, their texels are made larger. */
const MAX_TEXELS = 12e6;
/** A directional light sees casters up to this many texels away, which is about a thousand pictures. */
const DEPTH_REACH = 1e6;
/** The order in which the texels of a 4 by 4 square become opaque. */
const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** A shadow map before it is drawn. */
interface MapPlan {
  readonly width: number;
  readonly height: number;
  readonly projection: Float32Array;
  readonly record: Float32Array;
}

/** The Frame's lights with their shadow maps. Only the first `count` lights may cast shadows. */
export async function drawShadows(
  frame: Frame,
  count: number,
  backend: Backend,
  signal?: AbortSignal,
): Promise<Pick<Frame, 'lights' | 'shadows'>> {
  const lights = frame.lights.slice();
  const casting = Array.from({ length: Math.min(count, lights.length / layout.LIGHT_SIZE) }, (_, index) =>
    recordAt(lights, layout.LIGHT_SIZE, index),
  )
    .filter((light) => light.subarray(layout.LIGHT_COLOR, layout.LIGHT_COLOR + 3).some(Boolean))
    .slice(0, MAX_CASTING_LIGHTS);
  if (casting.length === 0) return { lights };
  const { receivers, solidCasters, translucentCasters } = shadowPassesOf(frame);
  const shapes = withHoles(frame, translucentCasters);
  const opacities = { ...frame, paints: opacityPaints(frame), surfaces: [], multisampled: false };
  const cells: Receiver[][] = [];
  for (const passes of receivers)
    cells.push(
      ...(await findReceivers(
        { ...shapes, passes: packPasses(passes, layout.WRITE_DEPTH) },
        backend,
        signal,
      )),
    );
  if (cells.length === 0) return { lights };

  const views = casting.map((light) => viewsOf(light, cells));
  const texels = views
    .flat()
    .reduce((sum, view) => sum + ((view.right - view.left) * (view.bottom - view.top)) / view.texel ** 2, 0);
  const coarsening = Math.max(1, Math.sqrt(texels / MAX_TEXELS));
  const meanTexel = Math.exp(cells.reduce((sum, [{ texel }]) => sum + Math.log(texel), 0) / cells.length);
  const plans = views.map((own) =>
    own.map((view) => planMap(view, coarsening * view.texel, cells, meanTexel)),
  );

  let end = shadow.SHADOW_SIZE * plans.flat().length;
  const shadows = new Float32Array(
    plans.flat().reduce((sum, { width, height }) => sum + width * height, end),
  );
  let index = 0;
  for (const [number, light] of casting.entries()) {
    light[layout.LIGHT_FIRST_SHADOW] = index;
    light[layout.LIGHT_SHADOW_COUNT] = plans[number].length;
    const [solid, translucent] = [solidCasters, translucentCasters].map((casters) =>
      withBothSides(frame, casters, views[number].at(0)?.eye),
    );
    for (const plan of plans[number]) {
      plan.record[shadow.SHADOW_START] = end;
      shadows.set(plan.record, shadow.SHADOW_SIZE * index++);
      shadows.set(await drawMap({ shapes, opacities }, plan, solid, translucent, backend, signal), end);
      end += plan.width * plan.height;
    }
  }
  return { lights, shadows };
}

function planMap(view: LightView, texel: number, cells: readonly Receiver[][], worldTexel: number): MapPlan {
  const { eye, axes } = view;
  const [width, height] = [view.right - view.left, view.bottom - view.top].map(
    (side) => Math.ceil(side / texel) + 2 * MARGIN,
  );
  const origin = (eye ?? new Point3D()).toVector3D();
  const [x, y, z] = axes.map((axis) => [...axis.toArray(), -Vector3D.dotProduct(axis, origin)]);
  const one = [0, 0, 0, 1];
  const w = eye ? z : one;
  const sum = (a: number[], scale: number, b: number[], other: number) =>
    a.map((value, at) => scale * value + other * b[at]);

  // With a position, the depth is near / z, which has no far plane. Otherwise it falls evenly to 0 beyond the receivers.
  const near = Math.max(worldTexel, origin.length / DEPTH_REACH);
  const far = cells
    .flat()
    .reduce(
      (most, { point, radius }) =>
        Math.max(most, Vector3D.dotProduct(axes[2], point.toVector3D()) + 4 * radius),
      -Infinity,
    );
  const range = 2 * Math.abs(far) + DEPTH_REACH * worldTexel;
  const columns = [
    sum(x, 1 / texel, w, MARGIN - view.left / texel),
    sum(y, 1 / texel, w, MARGIN - view.top / texel),
    eye ? sum(z, 1, one, -near) : sum(z, 1 / range, one, 1 - far / range),
    w,
  ];
  const projection = new Float32Array(16).map((_, at) => columns[at % 4][at >> 2]);

  const record = new Float32Array(shadow.SHADOW_SIZE);
  const matrix = reverseDepth(projection);
  const slope = -texel * (eye ? matrix[14] : 1 / range);
  record.set(matrix, shadow.SHADOW_MATRIX);
  record.set(eye ? [...eye.toArray(), 1] : axes[2].negate().toArray(), shadow.SHADOW_EYE);
  record.set(axes[0].multiply(slope).toArray(), shadow.SHADOW_SLOPE_X);
  record.set(axes[1].multiply(slope).toArray(), shadow.SHADOW_SLOPE_Y);
  record[shadow.SHADOW_WIDTH] = width;
  record[shadow.SHADOW_HEIGHT] = height;
  record[shadow.SHADOW_TEXEL] = texel;
  if (eye) record[shadow.SHADOW_STEP_PER_DEPTH] = texel;
  else record[shadow.SHADOW_STEP] = texel / range;
  return { width, height, projection, record };
}

/**
 * Draws the depths that a light sees. Translucent casters fill a share of the texels that matches their opacity, in
 * an ordered dither whose pattern the filter averages away.
 */
async function drawMap(
  { shapes, opacities }: { shapes: Frame; opacities: Frame },
  { width, height, projection }: MapPlan,
  solid: readonly Int32Array[],
  translucent: readonly Int32Array[],
  backend: Backend,
  signal?: AbortSignal,
): Promise<Float32Array> {
  const [ownSign, cameraSign] = [projection, shapes.projection].map(
    (each) => Matrix3D.from(each).determinant > 0,
  );
  const seen = (frame: Frame, casters: readonly Int32Array[], blending: number): Frame => ({
    ...frame,
    projection,
    clip: { left: 0, top: 0, right: width, bottom: height },
    transparency: 'wpf',
    passes: packPasses(casters, blending, ownSign === cameraSign ? 0 : layout.KEEP_CLOCKWISE),
  });
  const depthsOf = async (casters: readonly Int32Array[]) =>
    casters.length > 0
      ? (await drawDepth(backend, seen(shapes, casters, layout.WRITE_DEPTH), width, height, signal)).depths
      : new Float32Array(width * height);
  const depths = await depthsOf(solid);
  if (translucent.length === 0) return depths;
  const nearest = await depthsOf(translucent);
  const data = new Uint8Array(4 * width * height);
  await backend.draw(seen(opacities, translucent, 0), { width, height, data }, new Uint8Array(4), signal);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++)
      if (data[4 * at + 3] > 16 * BAYER[4 * (y & 3) + (x & 3)] + 7 && nearest[at] > depths[at])
        depths[at] = nearest[at];
  }
  return depths;
}
