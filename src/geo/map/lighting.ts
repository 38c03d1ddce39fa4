// The lights of a map, and the shade round the feet of its buildings.
import { Matrix3D, Rect3D } from '../../math/index.js';
import { AmbientLight, DirectionalLight, type GeometryModel3D, Model3DGroup } from '../../scene/index.js';
import { GroundShadow } from '../../studio/shadow.js';
import type { SolidLayer } from './solid-layers.js';
import { hasTrueHeights } from './true-lengths.js';

/** Land whose levels differ by more than this fraction of the map's size is too uneven for one flat shadow. */
const LEVEL_LAND = 0.004;

/**
 * The map's lights. They add up to white on a level top, so tops have exactly the legend's colours. Buildings show
 * their colours mostly on their walls, so their light comes from lower down.
 */
export function daylight(solidLayers: readonly SolidLayer[]): Model3DGroup {
  const hasBuildings = solidLayers.some(({ layer }) => hasTrueHeights(layer));
  return new Model3DGroup(
    hasBuildings
      ? [
          new AmbientLight('#9C9C9C'),
          new DirectionalLight('#666666', [0.25, -0.6, -0.76]),
          new DirectionalLight('#2F2F2F', [-0.55, -0.804, 0.226]),
        ]
      : [
          new AmbientLight('#808080'),
          new DirectionalLight('#838383', [0.52, -0.8, -0.3]),
          new DirectionalLight('#2D2D2D', [-0.84, -0.5, 0.21]),
        ],
  );
}

/** The soft shadow that buildings cast on the land, if they stand on level land. `size` is the map's longer side. */
export function buildingShadows(solidLayers: readonly SolidLayer[], size: number): GeometryModel3D[] {
  const isBuilt = ({ layer }: SolidLayer) => hasTrueHeights(layer);
  const tops = solidLayers
    .filter((each) => !isBuilt(each))
    .flatMap(({ areas }) => areas.map(({ top }) => top));
  if (tops.length === 0 || !solidLayers.some(isBuilt)) return [];
  const level = tops.reduce((lowest, top) => Math.min(lowest, top)) + LEVEL_LAND * size;
  if (tops.some((top) => top > level)) return [];
  const buildings = new Model3DGroup(
    solidLayers.flatMap(({ models, appearance, hasModelPerRow }) =>
      models.filter((_, row) => hasModelPerRow && appearance.isBuilding(row)),
    ),
  );
  const { x, z, sizeX, sizeY, sizeZ, isEmpty } = buildings.bounds;
  if (isEmpty) return [];
  const shadow = new GroundShadow(
    [buildings],
    Matrix3D.identity,
    new Rect3D(x, level, z, sizeX, sizeY, sizeZ),
  );
  shadow.show();
  return [shadow.model];
}
