// Measures how much of each light reaches what is in view. The surfaces are drawn white, and each test image
// measures three lights at once, one in each colour channel.
import { withFlatNormals } from '../../mesh/normal-tools.js';
import { prepareMesh } from '../../render/frame/frame-mesh.js';
import type { Frame, FrameMesh } from '../../render/frame/frame.js';
import * as layout from '../../render/frame/layout.js';
import { recordAt } from '../../render/frame/passes.js';
import { type Geometry3D, type Light, MeshGeometry3D } from '../../scene/index.js';
import { NO_AMBIENT, plainPaint, repainted, unlimited, WHITE, withFields } from '../passes.js';
import { hidesAll, takesLight } from '../shading.js';
import type { Side, ViewportSnapshot } from '../snapshot.js';
import { subdivide } from './subdivide.js';
import type { TestImage, TestRenderer } from './test-renderer.js';

/** Whether a light falls on anything in view, and if not, why. */
export interface LightReach {
  readonly light: Light;
  /** The light's record in the Frame. */
  readonly record: Float32Array;
  /** The setting that stops the light from reaching any face in view, if there is such a setting. */
  readonly blockedBy?: 'facing' | 'cone' | 'range' | 'attenuation';

  /** A side that the light would brighten far more if its triangles were subdivided, as in `finer`. */
  readonly between?: { readonly side: Side; readonly parts: number; readonly finer: FrameMesh };
}

/** The level at which a white light on a white surface begins to show. */
const FAINTEST = 3;
/** The level at which that light is easy to see. */
const PLAIN = 48;
const MAX_FINER_TRIANGLES = 10_000;
const MAX_SUSPECTS = 16;
const LIT = plainPaint(WHITE, layout.SHADE_DIFFUSE);
const DARK = plainPaint([0, 0, 0, 1]);

/** Whether a light is not black. */
export function shines({ color: { r, g, b } }: Light): boolean {
  return r + g + b > 0;
}

interface Peak {
  level: number;
  pixel: number;
}

async function peaksOf(
  renderer: TestRenderer,
  sides: readonly Side[],
  records: readonly Float32Array[],
): Promise<Peak[]> {
  const passes = sides.map((side) =>
    repainted(
      side,
      takesLight(side) ? LIT : DARK,
      side.passes.some(hidesAll) ? layout.WRITE_DEPTH : layout.BLEND_ADD,
    ),
  );
  // Opaque sides go first, so that they do not paint over translucent sides in front of them.
  passes.sort((first, second) => (first.flags & layout.BLEND_ADD) - (second.flags & layout.BLEND_ADD));
  const peaks: Peak[] = [];
  for (let first = 0; first < records.length; first += 3) {
    const three = records.slice(first, first + 3);
    const lights = Float32Array.from(
      three.flatMap((record, channel) => [
        ...withFields(record, { [layout.LIGHT_COLOR]: [0, 1, 2].map((each) => Number(each === channel)) }),
      ]),
    );
    const image = await renderer.draw(passes, { lights, ambient: NO_AMBIENT });
    for (const channel of three.keys()) peaks.push(peakIn(image, 8 * channel));
  }
  return peaks;
}

function peakIn(image: TestImage, shift: number): Peak {
  const peak = { level: 0, pixel: 0 };
  for (let pixel = 0; pixel < image.length; pixel++) {
    const level = (image[pixel] >> shift) & 255;
    if (level <= peak.level) continue;
    peak.level = level;
    peak.pixel = pixel;
  }
  return peak;
}

/** Removes a light's cone, range and attenuation, and puts them back one at a time until the light is lost. */
async function whyBlocked(
  renderer: TestRenderer,
  sides: readonly Side[],
  record: Float32Array,
): Promise<LightReach['blockedBy']> {
  if (record[layout.LIGHT_KIND] === layout.LIGHT_DIRECTIONAL) return 'facing';
  const withoutCone = withFields(record, { [layout.LIGHT_KIND]: [layout.LIGHT_POINT] });
  const attenuated = withFields(withoutCone, { [layout.LIGHT_RANGE]: [Infinity] });
  const peaks = await peaksOf(renderer, sides, [unlimited(record), attenuated, withoutCone]);
  return (
    (['facing', 'attenuation', 'range'] as const).find((_, step) => peaks[step].level < FAINTEST) ?? 'cone'
  );
}

/** `map` is the ID buffer of `sides`. */
export async function measureLightReach(
  renderer: TestRenderer,
  snapshot: ViewportSnapshot,
  sides: readonly Side[],
  map: TestImage,
): Promise<LightReach[]> {
  if (!sides.some(takesLight)) return [];
  const records = snapshot.lights.map((_, index) =>
    recordAt((snapshot.frame as Frame).lights, layout.LIGHT_SIZE, index),
  );
  const peaks = await peaksOf(renderer, sides, records);
  const reaches: LightReach[] = snapshot.lights.map((light, index) => ({ light, record: records[index] }));

  const triangles = sides.reduce((sum, { mesh }) => sum + mesh.indices.length / 3, 0);
  const finest = Math.floor(Math.sqrt(MAX_FINER_TRIANGLES / triangles));
  for (const parts of new Set([Math.min(16, finest), Math.min(64, finest)])) {
    const dim = [...reaches.keys()].filter(
      (index) =>
        peaks[index].level < 2 * PLAIN &&
        !reaches[index].between &&
        records[index][layout.LIGHT_KIND] !== layout.LIGHT_DIRECTIONAL,
    );
    if (parts < 2 || dim.length === 0) break;
    const finerSides = sides.map((side) =>
      takesLight(side) ? { ...side, mesh: subdivide(side.mesh, parts) } : side,
    );
    const finerPeaks = await peaksOf(
      renderer,
      finerSides,
      dim.map((index) => records[index]),
    );
    for (const [place, { level, pixel }] of finerPeaks.entries()) {
      const index = dim[place];
      const finer = finerSides.find((side) => side.index === map[pixel] - 1);
      if (finer && level >= Math.max(PLAIN, 3 * peaks[index].level))
        reaches[index] = {
          ...reaches[index],
          between: { side: snapshot.sides[finer.index], parts, finer: finer.mesh },
        };
    }
  }
  for (const [index, reach] of reaches.entries()) {
    if (peaks[index].level < FAINTEST && !reach.between)
      reaches[index] = { ...reach, blockedBy: await whyBlocked(renderer, sides, reach.record) };
  }
  return reaches;
}

/** If no light reaches anything, finds a mesh that a light would reach if the mesh had the normals of its faces. */
export async function findMeshWithBadNormals(
  renderer: TestRenderer,
  sides: readonly Side[],
  reaches: readonly LightReach[],
): Promise<Geometry3D | undefined> {
  if (reaches.some(({ light, blockedBy }) => !blockedBy && shines(light))) return undefined;
  const records = reaches
    .filter(({ blockedBy }) => blockedBy === 'facing')
    .map(({ record }) => unlimited(record));
  for (const suspect of records.length ? sides.filter(takesLight).slice(0, MAX_SUSPECTS) : []) {
    const changed = sides.map((side) => (side === suspect ? withFaceNormals(side) : side));
    if ((await peaksOf(renderer, changed, records)).some(({ level }) => level >= PLAIN))
      return suspect.geometry;
  }
  return undefined;
}

/** The same side or pass, with each triangle's own normal at its corners. */
export function withFaceNormals<Drawn extends { mesh: FrameMesh }>(side: Drawn): Drawn {
  const mesh = new MeshGeometry3D({ positions: side.mesh.positions, triangleIndices: side.mesh.indices });
  return { ...side, mesh: prepareMesh(withFlatNormals(mesh)).mesh };
}
