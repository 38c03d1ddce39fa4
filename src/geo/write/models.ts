// A map's solids, for model files.
import { Matrix3D } from '../../math/index.js';
import { GeometryModel3D, MatrixTransform3D, Model3DGroup } from '../../scene/index.js';
import { studioToModel } from '../../scene/views.js';
import { featureName } from '../layers/columns.js';
import type { SolidMap } from '../map/solid-map.js';

/** A larger layer is written as it is drawn, with many solids in a model and without names. */
const MAX_NAMED = 50_000;

/** A group for each layer, in which each solid has its feature's name. */
export function namedSolids({ parts }: SolidMap): Model3DGroup {
  const copyOf = ({ geometry, material }: GeometryModel3D, name?: string) =>
    new GeometryModel3D({ name, geometry, material });
  const groups = parts.solidLayers.map((solidLayer) =>
    solidLayer.count > MAX_NAMED
      ? solidLayer.models.map((model) => copyOf(model))
      : solidLayer.features.map((feature, row) =>
          copyOf(solidLayer.solidAt(row).model, featureName(feature) || undefined),
        ),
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
