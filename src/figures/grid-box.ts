// The walls and grid lines of a figure's box, and the figure's lights.
import { Color, Point3D, Vector3D } from '../math/index.js';
import { declareClass } from '../properties/index.js';
import { CameraLight, UnlitMaterial } from '../scene/extensions.js';
import {
  AmbientLight,
  GeometryModel3D,
  MeshGeometry3D,
  type Model3D,
  Model3DGroup,
  ModelVisual3D,
  OrthographicCamera,
} from '../scene/index.js';
import type { View } from '../scene/visuals.js';
import type { AxisMarks } from './axis-labels.js';
import { strokeModel } from './placed.js';

/** Translucent greys, which show on light and on dark backgrounds. */
const [WALL_COLOR, LINE_COLOR] = ['#10708098', '#58708098'];
const LINE_THICKNESS = 0.75;
/** The walls stand this far back, so that a surface at the end of an axis is in front of them. */
const SETBACK = 0.001;

/** The walls and their grid, which are neither picked nor exported. */
class FigureGrid extends declareClass('FigureGrid', ModelVisual3D, {}) {
  override get isScenery(): boolean {
    return true;
  }
}

/** A surface that faces the key light shows the colour bar's own colour, and most others are less than a fifth darker. */
function lights(): Model3D[] {
  return [
    new AmbientLight('#B2B2B2'),
    new CameraLight('#424242', [0.45, -0.65, -0.6]),
    new CameraLight('#262626', [-0.25, 0.45, -0.85]),
  ];
}

/** The grid lines and the fill of the wall at one end of an axis. `side` is -1 or 1. */
function wallOf(axes: readonly AxisMarks[], axis: number, side: number): [lines: Model3D, fill: Model3D] {
  const [first, second] = [axes[(axis + 1) % 3], axes[(axis + 2) % 3]];

  const at = (u: number, v: number): number[] =>
    [0, 1, 2].map((i) => [side * axes[axis].half, u, v][(i + 3 - axis) % 3]);
  const stops = ({ half, ticks }: AxisMarks) => [
    -half,
    half,
    ...ticks.map(({ position }) => position).filter((position) => Math.abs(position) < half - 2 * SETBACK),
  ];
  const ends = [
    ...stops(first).flatMap((u) => [...at(u, -second.half), ...at(u, second.half)]),
    ...stops(second).flatMap((v) => [...at(-first.half, v), ...at(first.half, v)]),
  ];
  const geometry = new MeshGeometry3D({
    positions: [-1, 1].flatMap((u) => [-1, 1].flatMap((v) => at(u * first.half, v * second.half))),
    triangleIndices: side > 0 ? [0, 1, 2, 2, 1, 3] : [0, 2, 1, 1, 2, 3],
  });
  return [
    strokeModel('lines', Float64Array.from(ends), Color.from(LINE_COLOR), LINE_THICKNESS, 0.5),
    new GeometryModel3D(geometry, new UnlitMaterial(WALL_COLOR)),
  ];
}

/** Shows the walls that are behind the data from the present camera. It is translucent, so it must be drawn after the data. */
export class GridBox extends ModelVisual3D {
  private readonly grid = new FigureGrid();
  private shown: { axes: readonly AxisMarks[]; walls: string } | undefined = undefined;

  constructor(private readonly marks: () => readonly AxisMarks[]) {
    super(new Model3DGroup(lights()));
    this.children.add(this.grid);
  }

  override followView({ camera }: Pick<View, 'camera'>): void {
    const axes = this.marks();
    const fromView = camera.getViewMatrix()?.inverse;
    if (!fromView) return;
    // An orthographic camera is infinitely far away.
    const eye = (
      camera instanceof OrthographicCamera
        ? fromView.transform(new Vector3D(0, 0, 1e6))
        : fromView.transform(new Point3D())
    ).toArray();
    const far = axes.flatMap(({ half }, axis) =>
      [-1, 1].filter((side) => side * eye[axis] < half).map((side) => [axis, side]),
    );
    const walls = far.join();
    if (this.shown?.axes === axes && this.shown.walls === walls) return;
    this.shown = { axes, walls };
    const widened = axes.map((marks) => ({ ...marks, half: marks.half + SETBACK }));
    const models = far.map(([axis, side]) => wallOf(widened, axis, side));
    // The lines go first, because a fill that is seen at a slant would hide them.
    this.grid.content = new Model3DGroup([
      ...models.map(([lines]) => lines),
      ...models.map(([, fill]) => fill),
    ]);
  }
}
