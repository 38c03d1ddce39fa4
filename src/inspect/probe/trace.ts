// Follows one pixel through a viewport's passes.
import { Matrix3D, Vector3D } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { drawOrderOf } from '../../render/frame/draw-order.js';
import { movedProjection } from '../../render/frame/projection.js';
import type { Frame } from '../../render/frame/frame.js';
import * as layout from '../../render/frame/layout.js';
import { mapsOf } from '../../render/frame/maps.js';
import { type Pass, recordAt } from '../../render/frame/passes.js';
import { MeshGeometry3D } from '../../scene/index.js';
import { placeOf } from '../format.js';
import { CLEAR, plainPaint, repainted, SIDE, WHITE, withFields } from '../passes.js';
import { type Factor, FACTORS, isDiffuse, isLit, isTextured, withoutFactors } from '../shading.js';
import type { LayerPass, Side, ViewportSnapshot } from '../snapshot.js';
import { type Fragment, fragmentsNear, mixed } from './fragments.js';
import { tracePhysical } from './physical.js';
import type { PixelRenderer } from './pixel-renderer.js';
import { traceShadows } from './shadows.js';
import type { Bytes, Shading, Step, VertexTrace, ViewportTrace } from './types.js';
import { pointAt, traceLight } from './vertex-light.js';

/** The offsets of Direct3D's four samples from the pixel's centre. */
const SAMPLES = [
  [-1 / 8, -3 / 8],
  [3 / 8, -1 / 8],
  [-3 / 8, 1 / 8],
  [1 / 8, 3 / 8],
];
const SAME_DEPTH = 1e-7;
const PRIMITIVES = { triangles: 'triangle', lines: 'line', points: 'point' } as const;

/** A fragment in one of its side's passes, or with no pass if the side has no material. */
interface Candidate {
  readonly side: Side;
  readonly fragment: Fragment;
  readonly pass: LayerPass | undefined;
}

function candidatesAt({ frame, x, y }: PixelRenderer, { sides }: ViewportSnapshot): Candidate[] {
  const aboutPixel = Matrix3D.from(frame.projection).translate([-x - 0.5, -y - 0.5, 0]);
  const candidates: Candidate[] = [];
  for (let index = 0; index < sides.length; index += 2) {
    const [back, front] = [sides[index], sides[index + 1]];
    const fragments = fragmentsNear(front, aboutPixel);
    for (const side of front.mesh.primitive === 'triangles' ? [back, front] : [front]) {
      for (const pass of side.passes.length ? side.passes : [undefined]) {
        // The prepared Frame's glass has a backdrop, which the snapshot's lacks.
        const glass = Boolean(pass?.surface?.transmission) &&
          pass && {
            surface: frame.surfaces[pass.paintIndex],
            maps: mapsOf(frame, layout.PAINT_SIZE * pass.paintIndex),
          };
        for (const fragment of fragments)
          candidates.push({ side, fragment, pass: pass && { ...pass, ...glass, mesh: fragment.mesh } });
      }
    }
  }
  return frame.transparency === 'wpf' ? candidates : inCorrectOrder(candidates, frame);
}

/** Puts candidates in the Frame's order for correct transparency, and sorts the translucent ones far to near. */
function inCorrectOrder(candidates: readonly Candidate[], frame: Frame): Candidate[] {
  const { passes, firstSorted } = drawOrderOf(frame);
  const positions = new Map<string, number>();
  for (let index = 0; index < passes.length / layout.PASS_SIZE; index++) {
    const record = passes.subarray(layout.PASS_SIZE * index);
    positions.set(
      [record[layout.PASS_MATRIX], record[layout.PASS_FLAGS] & SIDE, record[layout.PASS_PAINT]].join(),
      index,
    );
  }
  // A culled side is listed among the translucent ones. A layer that the order leaves out gets -1.
  const positionOf = ({ side, pass }: Candidate): number =>
    pass ? (positions.get([side.instance, side.flags, pass.paintIndex].join()) ?? -1) : firstSorted;
  const withoutDepth = ({ pass, ...rest }: Candidate): Candidate => ({
    ...rest,
    pass: pass && { ...pass, flags: pass.flags & ~layout.WRITE_DEPTH },
  });
  const farther = (first: Candidate, second: Candidate): number => {
    const gap = second.fragment.depth - first.fragment.depth;
    return Math.abs(gap) < SAME_DEPTH ? 0 : gap;
  };
  const solid = candidates.filter((each) => positionOf(each) >= 0 && positionOf(each) < firstSorted);
  const translucent = candidates.filter((each) => positionOf(each) >= firstSorted);
  return [
    ...solid.sort((a, b) => positionOf(a) - positionOf(b)),
    ...translucent.sort(farther).map(withoutDepth),
  ];
}

/** A pass that draws a candidate's shape in one flat colour. */
function silhouette({ side, fragment, pass }: Candidate, color: typeof WHITE, blend: number): Pass {
  const width = pass?.paint[layout.PAINT_WIDTH] ?? 0;
  const { mesh } = fragment;
  return repainted(
    { ...side, mesh },
    withFields(plainPaint(color), { [layout.PAINT_WIDTH]: [width] }),
    blend,
  );
}

/** Collects the steps at one pixel, by drawing each candidate alone. */
class Tracer {
  readonly steps: Step[] = [];
  private readonly offsets: readonly (readonly number[])[];
  /** For each sample, what wrote its depth last, and the number of that step. */
  private readonly nearest = new Map<number, { shape: Pass; step: number }>();
  private readonly drawn: Pass[] = [];

  constructor(
    private readonly renderer: PixelRenderer,
    private readonly snapshot: ViewportSnapshot,
    private readonly before: Bytes,
  ) {
    this.offsets = renderer.frame.multisampled ? SAMPLES : [[0, 0]];
  }

  async add(candidate: Candidate): Promise<void> {
    const { side, fragment, pass } = candidate;
    const [share] = await this.renderer.draw([silhouette(candidate, WHITE, 0)]);
    if (share === 0) return;
    const { covered, passed, hiddenBy } = await this.testDepth(candidate);
    if (covered.length === 0) return;
    const isHole = pass?.surface?.alphaMode === 'Mask' && !(await this.renderer.draw([pass])).some(Boolean);
    const isDrawn = pass !== undefined && passed.length > 0 && !isHole;
    if (isDrawn && pass.flags & layout.WRITE_DEPTH) {
      const shape = silhouette(candidate, CLEAR, layout.WRITE_DEPTH);
      for (const sample of passed) this.nearest.set(sample, { shape, step: this.steps.length });
    }
    const samples = Math.round((share / 255) * this.offsets.length);
    this.steps.push({
      model: placeOf(this.snapshot.elementOf(side.instance)),
      primitive: PRIMITIVES[side.mesh.primitive],
      number: fragment.number,
      side: side.isBack ? 'back' : 'front',
      outcome: isDrawn ? 'drawn' : isHole ? 'masked' : pass ? 'hidden' : 'culled',
      material: pass && placeOf(pass.layer),
      covered,
      passed: pass && !isHole ? passed : [],
      hiddenBy,
      shading: isDrawn ? await this.shade(candidate, pass, this.offsets.length / samples) : undefined,
    });
  }

  /**
   * Has the back end do the depth test at each sample. The candidate is drawn in red, then the nearest depth so far is
   * written, then the candidate is drawn in green. Red means that the sample is covered, and green that it passed.
   */
  private async testDepth(candidate: Candidate): Promise<Pick<Step, 'covered' | 'passed' | 'hiddenBy'>> {
    const [covered, passed, hiddenBy] = [[] as number[], [] as number[], new Set<number>()];
    const first = silhouette(candidate, [1, 0, 0, 0], layout.BLEND_ADD);
    const last = silhouette(candidate, [0, 1, 0, 0], layout.BLEND_ADD);
    for (const [sample, [dx, dy]] of this.offsets.entries()) {
      const nearest = this.nearest.get(sample);
      const [red, green] = await this.renderer.draw(nearest ? [first, nearest.shape, last] : [first, last], {
        projection: movedProjection(this.renderer.frame.projection, 1, -dx, -dy),
        multisampled: false,
      });
      if (red) covered.push(sample);
      if (green) passed.push(sample);
      else if (red && nearest) hiddenBy.add(nearest.step);
    }
    return { covered, passed, hiddenBy: [...hiddenBy] };
  }

  /** `gain` makes up for the samples that the fragment does not cover. */
  private async shade({ side, fragment }: Candidate, pass: LayerPass, gain: number): Promise<Shading> {
    const { renderer } = this;
    const alone = async (only: Pass, changes?: Partial<Frame>) =>
      (await renderer.drawInTile(CLEAR, [only], changes)).map((level) =>
        Math.min(255, Math.round(gain * level)),
      );
    const { lights } = this.snapshot;
    const { shading, shadows } = renderer.frame;
    const isPerPixel = isLit(pass) && shading === 'pixel' && !pass.surface;
    const vertices: VertexTrace[] = [];
    for (const [corner, index] of fragment.indices.entries()) {
      const weights = fragment.indices.map((_, other) => Number(other === corner));
      const light =
        isPerPixel || pass.surface
          ? { lights: [], color: CLEAR }
          : await traceLight(renderer, pass, weights, lights);
      vertices.push({
        index,
        weight: fragment.weights[corner],
        ...(isLit(pass) && normalAt(side, index)),
        ...light,
      });
    }
    const only = (...kept: Factor[]) =>
      alone(
        withoutFactors(
          { ...pass, flags: pass.flags & SIDE },
          FACTORS.filter((factor) => factor !== 'thickness' && !kept.includes(factor)),
        ),
      );
    const filterAt = (offset: number, length: number): Bytes | undefined => {
      const bytes = Array.from(pass.paint.subarray(offset, offset + length), (level) =>
        Math.round(255 * level),
      );
      return bytes.every((level) => level === 255) ? undefined : bytes;
    };
    const uvs = fragment.indices.map((_, corner) => {
      const [u = 0, v = 0] = recordAt(fragment.mesh.textureCoordinates, 2, corner);
      return [u, v];
    });
    this.drawn.push(pass);
    const blending = {
      source: await alone(pass),
      blend: pass.flags & layout.BLEND_ADD ? 'add' : 'over',
      writesDepth: (pass.flags & layout.WRITE_DEPTH) !== 0,
      after: await renderer.drawInTile(this.before, this.drawn),
    } as const;
    const textureCoordinate = isTextured(pass) ? mixed(uvs, fragment.weights) : undefined;
    if (pass.surface) {
      const physical = await tracePhysical(pass, renderer.frame, lights, alone);
      const brush = {
        ...placeOf(pass.layer),
        color: await only('brush', 'texture', 'color'),
        textureCoordinate,
      };
      const vertexColor = pass.mesh.colors.length > 0 ? await only('vertexColors') : undefined;
      return { vertices, physical, light: await only('light'), brush, vertexColor, ...blending };
    }
    return {
      vertices,
      ...(isPerPixel && {
        pixel: {
          normal: new Vector3D(...pointAt(pass.mesh, fragment.weights)[1])
            .normalize()
            .toArray()
            .map((part) => part || 0),
          ...(await traceLight(renderer, pass, fragment.weights, lights)),
        },
      }),
      ...(shadows && isLit(pass) && { shadows: await traceShadows(renderer, pass, lights) }),
      light:
        shading && isLit(pass)
          ? await only('light', 'ambientColor', 'color')
          : mixed(
              vertices.map(({ color }) => color),
              fragment.weights,
            ).map((level) => clamp(Math.round(level), 0, 255)),
      brush: {
        ...placeOf(pass.layer.brush ?? pass.layer),
        color: await only('brush', 'texture'),
        textureCoordinate,
      },
      vertexColor: pass.mesh.colors.length > 0 ? await only('vertexColors') : undefined,
      materialColor: filterAt(layout.PAINT_COLOR, 4),
      ambientColor: isDiffuse(pass) ? filterAt(layout.PAINT_AMBIENT, 3) : undefined,
      ...blending,
    };
  }
}

function normalAt({ mesh, geometry }: Side, vertex: number): Pick<VertexTrace, 'normal' | 'averagedFrom'> {
  const normal = [...recordAt(mesh.normals, 3, vertex)];
  if (geometry instanceof MeshGeometry3D && vertex < geometry.normals.count) return { normal };
  const averagedFrom = [];
  for (let at = mesh.indices.indexOf(vertex); at >= 0; at = mesh.indices.indexOf(vertex, at + 1))
    averagedFrom.push(Math.floor(at / 3));
  return { normal, averagedFrom };
}

/** `before` and `after` are the picture's own pixel, as the viewport found it and left it. */
export async function traceViewport(
  renderer: PixelRenderer,
  snapshot: ViewportSnapshot,
  before: Bytes,
  after: Bytes,
): Promise<ViewportTrace> {
  const tracer = new Tracer(renderer, snapshot, before);
  for (const candidate of candidatesAt(renderer, snapshot)) await tracer.add(candidate);
  const { steps } = tracer;
  // A triangle that is drawn alone can round differently by one level, so the last step takes the real picture's pixel.
  const last = steps.findLastIndex(({ shading }) => shading);
  if (last >= 0) steps[last] = { ...steps[last], shading: { ...(steps[last].shading as Shading), after } };
  return {
    viewport: placeOf(snapshot.viewport),
    samples: renderer.frame.multisampled ? 4 : 1,
    before,
    steps,
    after,
  };
}
