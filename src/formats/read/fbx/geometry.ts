import { toLinear } from '../../../math/color.js';
import { NumberList } from '../../../mesh/number-list.js';
import { gather, inOrder } from '../../../mesh/vertex-arrays.js';
import type { Model3D } from '../../../scene/index.js';
import { geometryOf, modelOf, withVDownwards } from '../geometry.js';
import type { ModelFile } from '../model-file.js';
import { polygonModels } from '../polygon-mesh.js';
import type { FbxMaterial } from './materials.js';
import type { FbxRecord } from './records.js';

/** For each corner of a mesh's faces, the index of its position and the number of its face. */
interface Corners {
  readonly points: Float64Array;
  readonly faces: Float64Array;
}

/** The item of a layer element that each corner takes, before any array of indices is applied. */
function placesIn(layer: FbxRecord, { points, faces }: Corners): ArrayLike<number> {
  const mapping = layer.child('MappingInformationType')?.text();
  if (mapping === 'ByPolygonVertex') return inOrder(points.length);
  if (mapping === 'ByPolygon') return faces;
  return mapping === 'AllSame' ? new Float64Array(points.length) : points;
}

/** A layer element's values, as `width` numbers for each corner. */
function cornerValues(
  layer: FbxRecord | undefined,
  names: readonly [values: string, indices: string],
  width: number,
  corners: Corners,
  absent = 0,
): Float64Array {
  if (!layer) return new Float64Array(0);
  const places = placesIn(layer, corners);
  const isIndexed = layer.child('ReferenceInformationType')?.text().startsWith('Index');
  const indices = isIndexed ? layer.array(names[1]) : [];
  return gather(
    layer.array(names[0]),
    width,
    indices.length ? gather(indices, 1, places, -1) : places,
    absent,
  );
}

/** From sRGB with alpha last, to linear light with alpha first. Alpha often holds other data, so it is ignored. */
function vertexColors(rgba: Float64Array): Float64Array | undefined {
  // Exporters fill an unused colour layer with white or with black.
  if (rgba.every((part, at) => at % 4 === 3 || part === rgba[0]) && !(rgba[0] > 0 && rgba[0] < 1))
    return undefined;
  return rgba.map((_, at) => (at % 4 ? toLinear(255 * Math.max(rgba[at - 1], 0)) : 1));
}

/** The models of a mesh, one for each of the materials that its faces use. */
export function meshModels(
  geometry: FbxRecord,
  materials: readonly FbxMaterial[],
  file: ModelFile,
): Model3D[] {
  const numbers = geometry.array('Vertices');
  const positions = numbers.subarray(0, numbers.length - (numbers.length % 3));
  const points = geometry.array('PolygonVertexIndex');
  if (points.length === 0)
    return positions.length
      ? [modelOf(file, geometryOf({ primitive: 'points', positions }), materials.at(0)?.spec)]
      : [];

  // A face's last index is written as its ones' complement.
  const corners = { points, faces: new Float64Array(points.length) };
  const [faces, firstCorners] = [new NumberList(points.length), new NumberList()];
  for (let corner = 0, first = 0; corner < points.length; corner++) {
    const isLast = points[corner] < 0 || corner === points.length - 1;
    const point = (points[corner] = points[corner] < 0 ? -points[corner] - 1 : points[corner]);
    if (point !== point >>> 0 || 3 * point >= positions.length)
      throw file.error(`there is no vertex ${point}: the mesh has ${positions.length / 3}, counted from 0`);
    corners.faces[corner] = firstCorners.length;
    if (!isLast) continue;
    firstCorners.push(first);
    faces.push(corner + 1 - first);
    while (first <= corner) faces.push(points[first++]);
  }

  const numbersOfMaterials = cornerValues(
    geometry.child('LayerElementMaterial'),
    ['Materials', ''],
    1,
    corners,
  );
  const specs = Array.from(
    firstCorners.numbers,
    (corner) => (materials.at(Math.max(numbersOfMaterials[corner], 0)) ?? materials.at(0))?.spec,
  );
  const uvLayers = geometry.all('LayerElementUV');
  const named = uvLayers.filter((layer) =>
    materials.some(({ uvSet }) => uvSet && uvSet === layer.child('Name')?.text()),
  );
  if (named.length > 1) file.leaveOut('second sets of texture coordinates');
  const uvs = cornerValues(named.at(0) ?? uvLayers.at(0), ['UV', 'UVIndex'], 2, corners);
  return polygonModels(file, {
    positions,
    faces: faces.numbers,
    specs,
    normals: cornerValues(geometry.child('LayerElementNormal'), ['Normals', 'NormalsIndex'], 3, corners),
    textureCoordinates: withVDownwards(uvs),
    colors: vertexColors(
      cornerValues(geometry.child('LayerElementColor'), ['Colors', 'ColorIndex'], 4, corners, 1),
    ),
  });
}
