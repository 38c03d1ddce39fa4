// A map's solids, for model files.
import { Matrix3D } from '../../math/index.js';
import { GeometryModel3D, MatrixTransform3D, Model3DGroup } from '../../scene/index.js';
import { studioToModel } from '../../scene/views.js';
import { featureName } from '../layers/columns.js';
import type { SolidMap } from '../map/solid-map.js';

/** A group for each layer, in which each solid has its feature's name. Points that share models have no names. */
export function namedSolids({ parts }: SolidMap): Model3DGroup {
  const groups = parts.solidLayers.map((solidLayer) =>
    solidLayer.models.map(({ geometry, material }, row) => {
      const name = row < solidLayer.separateRows ? featureName(solidLayer.features[row]) : '';
      return new GeometryModel3D({ name: name || undefined, geometry, material });
    }),
  );
  return new Model3DGroup(groups.map((models) => new Model3DGroup(models)));
}

/** The solids as a 3D printer needs them: Z up, north along Y, standing on Z = 0, with a longer side of `side`. */
export function printedSolids({ solids }: SolidMap, side: number): Model3DGroup {
  const { x, z, sizeX, sizeZ } = solids.bounds;
  const scale = side / Math.max(sizeX, sizeZ);
  const matrix = Matrix3D.identity
    .translate([-x, 0, -z - sizeZ])
    .scale([scale, scale, scale])
    .append(studioToModel('z'));
  return new Model3DGroup({ children: [solids], transform: new MatrixTransform3D(matrix) });
}
