// How much of each light reaches what is in view. A image takes three lights, one in each channel.
import type { Frame, FrameMesh } from '../../render/frame/frame.js';
import * as layout from '../../render/frame/layout.js';
import type { Light } from '../../scene/index.js';
import { withFields, isOpaque, NO_AMBIENT, plainPaint, recordAt, repainted, WHITE } from '../passes.js';
import type { ViewportSnapshot, Side } from '../snapshot.js';
import type { TestImage, TestRenderer } from './test-renderer.js';
import { subdivide } from './subdivide.js';

export interface LightReach {
  readonly light: Light;
  /** Its record in the Frame. */
  readonly record: Float32Array;
  /** What keeps it from every face in view, if anything does. */
  readonly blockedBy?: 'facing' | 'cone' | 'range' | 'attenuation';
  /** The side that it would light far more, if its mesh were this finer one. */
  readonly between?: { readonly side: Side; readonly parts: number; readonly finer: FrameMesh };
}

/** Levels of a white light on white: it shows from the first, and is plain to see from the second. */
const FAINTEST = 3;
const PLAIN = 48;
const MAX_FINER_TRIANGLES = 10_000;
const LIT = plainPaint(WHITE, layout.SHADE_DIFFUSE);
const DARK = plainPaint([0, 0, 0, 1]);

export function takesLight({ passes, mesh }: Side): boolean {
  return (
    mesh.primitive === 'triangles' &&
    passes.some(({ paint }) => paint[layout.PAINT_SHADING] !== layout.SHADE_UNLIT)
  );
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
      side.passes.some(isOpaque) ? layout.WRITE_DEPTH : layout.BLEND_ADD,
    ),
  );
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

/** Takes away a local light's limits, and puts them back one by one until it goes out. */
async function whyBlocked(
  renderer: TestRenderer,
  sides: readonly Side[],
  record: Float32Array,
): Promise<LightReach['blockedBy']> {
  if (record[layout.LIGHT_KIND] === layout.LIGHT_DIRECTIONAL) return 'facing';
  const withRange = withFields(record, { [layout.LIGHT_ATTENUATION]: [1, 0, 0] });
  const withCone = withFields(withRange, { [layout.LIGHT_RANGE]: [Infinity] });
  const free = withFields(withCone, { [layout.LIGHT_KIND]: [layout.LIGHT_POINT] });
  const peaks = await peaksOf(renderer, sides, [free, withCone, withRange]);
  return (
    (['facing', 'cone', 'range'] as const).find((_, step) => peaks[step].level < FAINTEST) ?? 'attenuation'
  );
}

/** `map` says which side is at each pixel. */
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
