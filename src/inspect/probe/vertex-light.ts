// Measures the light at a vertex by having the back end draw it at the centre of a pixel.
import { Matrix3D, Point3D, Vector3D } from '../../math/index.js';
import type { Frame, FrameMesh } from '../../render/frame/frame.js';
import * as layout from '../../render/frame/layout.js';
import { viewNormal } from '../../render/frame/normal-matrix.js';
import { type Pass, recordAt } from '../../render/frame/passes.js';
import type { Light } from '../../scene/index.js';
import { placeOf } from '../format.js';
import {
  IDENTITY,
  meshOf,
  NO_AMBIENT,
  NO_NUMBERS,
  plainPaint,
  unlimited,
  WHITE,
  withFields,
} from '../passes.js';
import { isDiffuse, isLit, withoutFactors } from '../shading.js';
import { mixed } from './fragments.js';
import type { PixelRenderer } from './pixel-renderer.js';
import type { LightTrace, VertexTrace } from './types.js';

/** The vertex is drawn as a triangle of this many pixels a side, with the vertex's normal at all three corners. */
const SIDE = 256;
/** The pixel's centre lies this far inside the corner that has the vertex's position. */
const INSET = 1 / 256;
/** A byte is too coarse for a cosine, so a second drawing magnifies the first one's rounding error this many times. */
const GAIN = 100;

class Vertex {
  private readonly mesh: FrameMesh;
  private readonly view: Partial<Frame>;

  /** The position and normal are in view space. */
  constructor(
    private readonly renderer: PixelRenderer,
    { x, y, z }: Point3D,
    normal: Vector3D,
  ) {
    const size = Math.hypot(x, y, z) || 1;
    const normals = Float32Array.from([normal, normal, normal].flatMap((each) => each.toArray()));
    this.mesh = meshOf({ positions: Float32Array.of(x, y, z, x, y + size, z, x + size, y, z), normals });
    const scale = SIDE / size;
    const [left, top] = [renderer.x + 0.5 - INSET - scale * x, renderer.y + 0.5 - INSET - scale * y];
    const projection = Float32Array.of(scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 0, 0, left, top, 0.5, 1);
    this.view = { projection, multisampled: false, shading: undefined, shadows: undefined };
  }

  lit(paint: Float32Array, flags: number, lighting: Partial<Frame>): Promise<number[]> {
    return this.renderer.draw([{ mesh: this.mesh, matrix: IDENTITY, paint, flags }], {
      ...this.view,
      ...lighting,
    });
  }

  /** The fraction of a light that a white diffuse surface reflects at this vertex. */
  async level(light: Float32Array, flags: number): Promise<number> {
    const paint = withFields(plainPaint(WHITE, layout.SHADE_DIFFUSE), { [layout.PAINT_AMBIENT]: [1, 1, 1] });
    const read = async (gain: number, offset: number): Promise<number> => {
      const lights = withFields(light, { [layout.LIGHT_COLOR]: [gain, 0, 0] });
      const [red] = await this.lit(paint, flags, { lights, ambient: Float32Array.of(offset, 0, 0) });
      return (red / 255 - offset) / gain;
    };
    const level = await read(GAIN, 128 / 255 - GAIN * (await read(1, 0)));
    return Math.round(level * 1e4) / 1e4;
  }

  async geometryOf(light: Float32Array, flags: number): Promise<Pick<LightTrace, 'cosine' | 'strength'>> {
    const isLocal = light[layout.LIGHT_KIND] !== layout.LIGHT_DIRECTIONAL;
    const unweakened = unlimited(light);
    const cosine = await this.level(unweakened, flags);
    if (cosine <= 0) return { cosine: 0 - (await this.level(unweakened, flags ^ layout.NEGATE_NORMALS)) };
    return isLocal ? { cosine, strength: (await this.level(light, flags)) / cosine } : { cosine };
  }
}

/** The position and the normal, in the mesh's space, at some weights of a single primitive's corners. */
export function pointAt({ positions, normals }: FrameMesh, weights: readonly number[]): number[][] {
  return [positions, normals].map((all) =>
    mixed(
      weights.map((_, corner) => [...recordAt(all, 3, corner)]),
      weights,
    ),
  );
}

/** How the point at these weights is lit. The pass's mesh is a single primitive. `sources` are the Frame's lights. */
export async function traceLight(
  renderer: PixelRenderer,
  pass: Pass,
  weights: readonly number[],
  sources: readonly Light[],
): Promise<Pick<VertexTrace, 'ambient' | 'lights' | 'color'>> {
  const { mesh, matrix } = pass;
  const toView = Matrix3D.from(matrix);
  const [position, normal] = pointAt(mesh, weights);
  const vertex = new Vertex(
    renderer,
    toView.transform(new Point3D(...position)),
    viewNormal(matrix, new Vector3D(...normal)),
  );
  const { paint } = withoutFactors(pass, isLit(pass) ? ['brush'] : ['brush', 'light']);
  const flags = pass.flags & (layout.NEGATE_NORMALS | layout.BLEND_ADD);
  const color = await vertex.lit(paint, flags, {});
  if (!isLit(pass)) return { lights: [], color };

  const alone = async (lighting: Partial<Frame>) => (await vertex.lit(paint, flags, lighting)).slice(0, 3);
  const lights: LightTrace[] = [];
  for (const [index, source] of sources.entries()) {
    const record = recordAt(renderer.frame.lights, layout.LIGHT_SIZE, index);
    const contribution = await alone({ lights: record, ambient: NO_AMBIENT });
    lights.push({
      light: placeOf(source),
      color: [source.color.r, source.color.g, source.color.b],
      ...(await vertex.geometryOf(record, flags)),
      contribution,
    });
  }
  const ambient = isDiffuse(pass) ? await alone({ lights: NO_NUMBERS }) : undefined;
  return { ambient, lights, color };
}
