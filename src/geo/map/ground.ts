// The surface that the areas of lower layers offer to whatever stands or lies on them.
import type Flatbush from 'flatbush';
import { groupsOf } from '../../math/groups.js';
import { difference, grow, intersection, simplifiedOutside } from '../solids/clip.js';
import { type InsideTest, insideTest } from '../../mesh/planar/inside.js';
import { indexBoxes } from '../../mesh/planar/overlaps.js';
import { regionOf } from '../solids/polygons.js';
import { after, type Polygon } from '../../mesh/planar/rings.js';
import type { Footprint } from './footprints.js';

/** Polygons at one level. */
export interface Patch {
  readonly polygons: readonly Polygon[];
  readonly level: number;
}

/** The tops of some areas. Everything outside the areas is the floor, at level 0. */
export class Ground {
  /** The lowest top, or 0 if there are no areas. */
  readonly lowest: number;
  private readonly tests: InsideTest[];
  private cachedBoxes: Flatbush | undefined;
  private cachedEdges: Flatbush | undefined;

  constructor(private readonly areas: readonly { readonly footprint: Footprint; readonly top: number }[]) {
    this.lowest = areas.length > 0 ? areas.reduce((least, { top }) => Math.min(least, top), Infinity) : 0;
    this.tests = areas.map(({ footprint }) => insideTest(footprint.polygons.flat()));
  }

  private get boxes(): Flatbush {
    return (this.cachedBoxes ??= indexBoxes(this.areas.flatMap(({ footprint }) => footprint.box)));
  }

  private get edges(): Flatbush {
    if (this.cachedEdges) return this.cachedEdges;
    const boxes: number[] = [];
    for (const ring of this.areas.flatMap(({ footprint }) => footprint.polygons.flat())) {
      for (let at = 0; at < ring.length; at += 2) {
        const [ax, ay, bx, by] = [ring[at], ring[at + 1], ring[after(ring, at)], ring[after(ring, at) + 1]];
        boxes.push(Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by));
      }
    }
    return (this.cachedEdges = indexBoxes(boxes));
  }

  /** The highest top over a footprint's middle, or undefined where there is only the floor. */
  topUnder(footprint: Footprint): number | undefined {
    return this.areas.length > 0 ? this.topAt(footprint.middle[0], footprint.middle[1]) : undefined;
  }

  /** The highest top at a point, or undefined where there is only the floor. */
  topAt(x: number, y: number): number | undefined {
    if (this.areas.length === 0) return undefined;
    let highest: number | undefined;
    for (const i of this.boxes.search(x, y, x, y)) {
      const { top } = this.areas[i];
      if ((highest === undefined || top > highest) && this.tests[i](x, y)) highest = top;
    }
    return highest;
  }

  /**
   * Divides a line's ribbon by the levels that it crosses, lowest first. Each patch overhangs its areas by
   * `overhang`, so that the line also shows on the wall of each step.
   */
  patchesUnder(ribbon: Footprint, overhang: number): Patch[] {
    const { polygons, box } = ribbon;
    if (this.areas.length === 0 || this.edges.search(...box).length === 0)
      return [{ polygons, level: this.topUnder(ribbon) ?? 0 }];
    const near = this.boxes.search(...box).map((i) => this.areas[i]);
    const patches: Patch[] = [];
    let rest = polygons.flat();
    for (const areas of groupsOf(near, ({ top }) => top).sort((a, b) => b[0].top - a[0].top)) {
      const level = areas[0].top;
      const rings = areas.flatMap(({ footprint }) => simplifiedOutside(box, footprint.polygons.flat()));
      const part = rings.length > 0 ? grow(intersection(rest, rings, 'nonZero'), overhang) : [];
      if (part.length === 0) continue;
      rest = difference(rest, part);
      if (rest.length === 0 && patches.length === 0) return [{ polygons, level }];
      patches.unshift({ level, polygons: regionOf(part).polygons });
    }
    if (patches.length === 0) return [{ polygons, level: 0 }];
    if (rest.length > 0) patches.unshift({ level: 0, polygons: regionOf(grow(rest, overhang)).polygons });
    return patches;
  }
}
