// The option `cut`: where its planes lie, the view that shows them, and a visual that keeps the section up to date.
import { InputError, type Problem, quote } from '../diagnostics/input-error.js';
import { type Matrix3D, type Rect3D, Vector3D } from '../math/index.js';
import type { HalfSpace } from '../mesh/cut.js';
import { snapshotVersion } from '../properties/changeable.js';
import { Extent } from '../scene/extent.js';
import type { Visual3D } from '../scene/index.js';
import type { Node3D } from '../scene/placed-models.js';
import {
  sectionOf,
  type SectionOptions,
  type SectionResult,
  toleranceFor,
} from '../scene/section/section.js';
import { CUT_SYNTAX, type CutOption, cutsFrom } from './cut-option.js';
import { ReferenceVisual3D } from './reference-visual.js';
import { type Angles, anglesOf } from '../scene/views.js';

function rangesOf({ x, y, z, sizeX, sizeY, sizeZ }: Rect3D): [low: number, high: number][] {
  return [
    [x, x + sizeX],
    [y, y + sizeY],
    [z, z + sizeZ],
  ];
}

function describeExtent(bounds: Rect3D): string {
  // The digits that are shown resolve a hundred-thousandth of the model's size, wherever the model is.
  const decimals = Math.max(
    0,
    Math.min(20, 5 - Math.floor(Math.log10(Math.max(bounds.sizeX, bounds.sizeY, bounds.sizeZ)))),
  );
  const [x, y, z] = rangesOf(bounds).map((range) =>
    range.map((end) => Number(end.toFixed(decimals))).join(' to '),
  );
  return `the model spans x from ${x}, y from ${y} and z from ${z}`;
}

/**
 * The half-spaces that stay. Unless a cut names its side, the side nearer to a camera that looks along `look` is removed.
 * Throws if a plane misses the model.
 */
export function halfSpacesOf(option: CutOption, nodes: readonly Node3D[], look: Vector3D): HalfSpace[] {
  const cuts = cutsFrom(option);
  if (!cuts) throw new InputError(`the option cut must be ${CUT_SYNTAX}, not ${quote(option)}`);
  const { bounds } = new Extent(nodes);
  if (bounds.isEmpty) return [];
  const [ranges, kept, tolerance] = [rangesOf(bounds), rangesOf(bounds), toleranceFor(bounds)];
  const planes = cuts.map((cut) => {
    const [low, high] = ranges[cut.axis];
    return { ...cut, low, high, at: cut.isPercent ? low + ((high - low) * cut.value) / 100 : cut.value };
  });
  return planes.map(({ text, axis, side: named, low, high, at }) => {
    const fail = (what: string) =>
      new InputError(`the cut ${text} ${what}: ${describeExtent(bounds)}`, {
        wayOut: `Give a coordinate in that range, or a share of it, such as ${'xyz'[axis]}=50%.`,
      });
    if (at < low - tolerance || at > high + tolerance) throw fail('misses the model');
    const range = kept[axis];
    const leavesSome = (side: number) => (side > 0 ? range[1] - at : at - range[0]) > tolerance;
    const farSide = look.toArray()[axis] > 1e-9 ? 1 : -1;
    // Two planes across one axis keep the slice between them.
    const other = planes.find((plane) => plane.axis === axis && plane.at !== at);
    const side = named || (other ? Math.sign(other.at - at) : leavesSome(farSide) ? farSide : -farSide);
    if (!leavesSome(side)) throw fail('leaves nothing');
    range[side > 0 ? 0 : 1] = side > 0 ? Math.max(at, range[0]) : Math.min(at, range[1]);
    const [a, b, c] = [0, 1, 2].map((other) => (other === axis ? side : 0));
    return [a, b, c, -side * at];
  });
}

/** The default view, turned so that it faces the caps. `toModel` leads from the studio's space to the model's. */
export function viewOfCaps(halfSpaces: readonly HalfSpace[], toModel: Matrix3D): Angles {
  const toStudio = toModel.invert();
  const normals = halfSpaces.map(([a, b, c]) => toStudio.transform(new Vector3D(-a, -b, -c)).toArray());
  // Of two caps that face opposite ways, the view shows the cap that the usual view would show.
  const [right, up, front] = [0, 1, 2].map(
    (axis) => [1, -1].find((way) => normals.some((normal) => way * normal[axis] > 0.5)) ?? 0,
  );
  const [azimuth, elevation] = anglesOf();
  const turn = right === 0 ? azimuth : front === 0 ? 90 - azimuth : 40;
  return [
    (right < 0 ? -1 : 1) * (front < 0 ? 180 - turn : turn),
    up === 0 ? elevation : up * (right || front ? 35 : 48),
  ];
}

/** Shows a section through some nodes, and cuts again when they change. */
export class SectionVisual3D extends ReferenceVisual3D {
  private cached: (SectionResult & { madeAt: number }) | undefined = undefined;
  private drawn: SectionResult | undefined = undefined;

  constructor(
    nodes: readonly Node3D[],
    private readonly options: SectionOptions,
  ) {
    super(nodes);
  }

  override get visual3DChildren(): readonly Visual3D[] {
    return this.section.visuals;
  }

  /** Says why a part of the cut has no cap. */
  get warning(): Problem | undefined {
    return this.section.warning;
  }

  /** A new section has new models, so the draw list must be made again. */
  override followView(): void {
    const { section } = this;
    if (section === this.drawn) return;
    this.drawn = section;
    this.touch('structure');
    section.madeAt = snapshotVersion();
  }

  private get section(): SectionResult & { madeAt: number } {
    if (!this.cached || this.version > this.cached.madeAt)
      this.cached = { ...sectionOf(super.visual3DChildren, this.options), madeAt: snapshotVersion() };
    return this.cached;
  }
}
