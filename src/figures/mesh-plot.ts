import { counted, InputError } from '../diagnostics/input-error.js';
import { drawnIndices, MeshGeometry3D } from '../mesh/mesh-geometry.js';
import { DEFAULT_CREASE_ANGLE } from '../mesh/profile.js';
import { shadedMesh } from '../mesh/shaded-mesh.js';
import { gather, inOrder, meshOver } from '../mesh/vertex-arrays.js';
import { declareClass, instanceOf, nullable, property } from '../properties/index.js';

import { GAP } from '../scales/color-scale.js';
import { GeometryModel3D } from '../scene/index.js';
import { isInside } from './axis.js';
import { coloredMeshes, contourProperties, valueCoordinates, withoutGaps } from './colored-mesh.js';
import { litMaterial } from './coloring.js';
import { checkLength, type Inputs, readColumns } from './columns.js';
import { flatten, readSeries, type Series } from './grids.js';
import { byColor, type Part, type Placed } from './placed.js';
import { columnProperty, Plot, type PlotSeries } from './plot.js';

interface MeshSeries extends PlotSeries {
  readonly indices: Uint32Array;
}

const SHADING = { creaseAngle: DEFAULT_CREASE_ANGLE };

function seriesOf(mesh: MeshGeometry3D, inputs: Inputs): Series {
  const { stored, count } = mesh.positions;
  const [x, y, z] = [0, 1, 2].map((axis) => ({
    numbers: new Float64Array(count).map((_, i) => stored[3 * i + axis]),
  }));
  const [values] = readColumns(inputs, ['values']);
  if (values)
    checkLength(
      values,
      'values',
      count,
      `the mesh has ${counted(count, 'position')}`,
      'For a value on each triangle, use faceValues.',
    );
  return { x, y, z, values };
}

function readTriangles(input: unknown, count: number): Uint32Array {
  if (input === null && count > 0)
    throw new InputError('this MeshPlot has no triangles', {
      wayOut: 'Give triangles, with three indices for each, or give a mesh.',
    });
  const { numbers, width = 3 } = flatten(input ?? [], 'triangles');
  if (width !== 3 || numbers.length % 3)
    throw new InputError('triangles must have three indices for each triangle');
  return Uint32Array.from(numbers, (index) => {
    if (Number.isInteger(index) && index >= 0 && index < count) return index;
    throw new InputError(
      `triangles has the index ${index}, but the points are numbered from 0 to ${count - 1}`,
    );
  });
}

/**
 * A triangle mesh, coloured by a value at each vertex or on each triangle. Give `mesh`, or `x`, `y`, `z` and `triangles`.
 * @example new MeshPlot({ x: [0, 1, 0], y: [0, 0, 1], z: [0, 0, 1], triangles: [[0, 1, 2]], values: [20, 35, 90] });
 */
export class MeshPlot extends declareClass(
  'MeshPlot',
  Plot,
  {
    mesh: property(nullable(instanceOf(MeshGeometry3D)), null),
    /** Three indices for each triangle, in one list or in rows. */
    triangles: columnProperty(),
    /** A number or a name for each triangle, in place of `values`. */
    faceValues: columnProperty(),
    ...contourProperties(),
  },
  { content: 'mesh', affects: 'layout' },
) {
  protected read(inputs: Inputs): MeshSeries {
    const mesh = inputs.mesh as MeshGeometry3D | null;
    const series = mesh ? seriesOf(mesh, inputs) : readSeries(inputs);
    const indices = mesh ? drawnIndices(mesh) : readTriangles(inputs.triangles, series.z.numbers.length);
    const values = inputs.faceValues === null ? undefined : readColumns(inputs, ['faceValues'])[0];
    if (!values) return { ...series, indices, hasShape: true };
    checkLength(
      values,
      'faceValues',
      indices.length / 3,
      `the mesh has ${counted(indices.length / 3, 'triangle')}`,
    );
    return { ...series, indices, values, hasShape: true, isPerFace: true };
  }

  protected build(placed: Placed): Part[] {
    const { indices, isPerFace } = this.series as MeshSeries;
    const positions = new Float64Array(withoutGaps(placed));
    if (isPerFace && placed.shades)
      return coloredFaces(shadedMesh({ positions }, indices, SHADING), placed, placed.shades, indices);
    const isGap = (corner: number) => Number.isNaN(placed.positions[3 * indices[corner]]);
    const kept = indices.filter(
      (_, at) => !(isGap(at - (at % 3)) || isGap(at - (at % 3) + 1) || isGap(at - (at % 3) + 2)),
    );
    const textureCoordinates = new Float64Array(valueCoordinates(placed));
    return coloredMeshes([shadedMesh({ positions, textureCoordinates }, kept, SHADING)], placed, this);
  }
}

/** A model for each colour. A triangle with a corner that is missing or outside the box is left out. */
function coloredFaces(
  mesh: MeshGeometry3D,
  placed: Placed,
  shades: Int16Array,
  indices: Uint32Array,
): Part[] {
  const shown = shades.slice();
  for (const [corner, vertex] of indices.entries())
    if (!isInside(placed.space, placed.positions, 3 * vertex)) shown[Math.floor(corner / 3)] = GAP;
  const shaded = drawnIndices(mesh);
  return byColor(inOrder(shown.length), shown, placed.colors).map(([color, faces]) => {
    const corners = gather(shaded, 3, faces);
    const [positions, normals] = [mesh.positions, mesh.normals].map(({ stored }) =>
      gather(stored, 3, corners),
    );
    const material = litMaterial(color, placed.isInFigure);
    const geometry = meshOver({ positions, normals }, inOrder(corners.length));
    return {
      model: new GeometryModel3D({ geometry, material, backMaterial: material }),
      indexOf: ({ triangle }) => faces[triangle],
    };
  });
}
