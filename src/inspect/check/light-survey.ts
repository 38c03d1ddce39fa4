// How much of each light reaches what is in view. A sketch takes three lights, one in each channel.
import type { Frame, FrameMesh } from '../../render/frame/frame.js';
import * as layout from '../../render/frame/layout.js';
import type { Light } from '../../scene/index.js';
import { altered, isOpaque, NO_AMBIENT, plainPaint, recordAt, repainted, WHITE } from '../passes.js';
import type { Shot, Side } from '../shot.js';
import type { Sketch, Sketcher } from './sketcher.js';
import { subdivide } from './subdivide.js';

export interface LightReach {
  readonly light: Light;
  /** Its record in the Frame. */
  readonly record: Float32Array;
  /** What keeps it from every face in view, if anything does. */
  readonly lostTo?: 'facing' | 'cone' | 'range' | 'attenuation';
  /** The side that it would light far more, if its mesh were this finer one. */
  readonly between?: { readonly side: Side; readonly parts: number; readonly finer: FrameMesh };
}

/** Levels of a white light on white: it shows from the first, and is plain to see from the second. */
const FAINTEST = 3;
const PLAIN = 48;
const MOST_FINER_TRIANGLES = 10_000;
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
  sketcher: Sketcher,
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
        ...altered(record, { [layout.LIGHT_COLOR]: [0, 1, 2].map((each) => Number(each === channel)) }),
      ]),
    );
    const sketch = await sketcher.draw(passes, { lights, ambient: NO_AMBIENT });
    for (const channel of three.keys()) peaks.push(peakIn(sketch, 8 * channel));
  }
  return peaks;
}

function peakIn(sketch: Sketch, shift: number): Peak {
  const peak = { level: 0, pixel: 0 };
  for (let pixel = 0; pixel < sketch.length; pixel++) {
    const level = (sketch[pixel] >> shift) & 255;
    if (level <= peak.level) continue;
    peak.level = level;
    peak.pixel = pixel;
  }
  return peak;
}

/** Takes away a local light's limits, and puts them back one by one until it goes out. */
async function whyLost(
  sketcher: Sketcher,
  sides: readonly Side[],
  record: Float32Array,
): Promise<LightReach['lostTo']> {
  if (record[layout.LIGHT_KIND] === layout.LIGHT_DIRECTIONAL) return 'facing';
  const withRange = altered(record, { [layout.LIGHT_ATTENUATION]: [1, 0, 0] });
  const withCone = altered(withRange, { [layout.LIGHT_RANGE]: [Infinity] });
  const free = altered(withCone, { [layout.LIGHT_KIND]: [layout.LIGHT_POINT] });
  const peaks = await peaksOf(sketcher, sides, [free, withCone, withRange]);
  return (
    (['facing', 'cone', 'range'] as const).find((_, step) => peaks[step].level < FAINTEST) ?? 'attenuation'
  );
}

/** `map` says which side is at each pixel. */
export async function surveyLights(
  sketcher: Sketcher,
  shot: Shot,
  sides: readonly Side[],
  map: Sketch,
): Promise<LightReach[]> {
  if (!sides.some(takesLight)) return [];
  const records = shot.lights.map((_, index) =>
    recordAt((shot.frame as Frame).lights, layout.LIGHT_SIZE, index),
  );
  const peaks = await peaksOf(sketcher, sides, records);
  const reaches: LightReach[] = shot.lights.map((light, index) => ({ light, record: records[index] }));

  const triangles = sides.reduce((sum, { mesh }) => sum + mesh.indices.length / 3, 0);
  const finest = Math.floor(Math.sqrt(MOST_FINER_TRIANGLES / triangles));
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
      sketcher,
      finerSides,
      dim.map((index) => records[index]),
    );
    for (const [place, { level, pixel }] of finerPeaks.entries()) {
      const index = dim[place];
      const finer = finerSides.find((side) => side.index === map[pixel] - 1);
      if (finer && level >= Math.max(PLAIN, 3 * peaks[index].level))
        reaches[index] = {
          ...reaches[index],
          between: { side: shot.sides[finer.index], parts, finer: finer.mesh },
        };
    }
  }
  for (const [index, reach] of reaches.entries()) {
    if (peaks[index].level < FAINTEST && !reach.between)
      reaches[index] = { ...reach, lostTo: await whyLost(sketcher, sides, reach.record) };
  }
  return reaches;
}
