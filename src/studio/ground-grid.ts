import type { Rect3D } from '../math/index.js';
import { LineGeometry3D, UnlitMaterial } from '../scene/extensions.js';
import { GeometryModel3D } from '../scene/index.js';

const MIN_GRID_CELLS = 5;

/** Lines under the models in the studio's space, at multiples of a round step: 1, 2 or 5 times a power of ten. */
export function groundGrid({ x, y, z, sizeX, sizeY, sizeZ }: Rect3D): GeometryModel3D {
  const size = Math.max(sizeX, sizeY, sizeZ);
  const power = 10 ** Math.floor(Math.log10(size / MIN_GRID_CELLS));
  const step = power * ([5, 2].find((factor) => factor * power * MIN_GRID_CELLS <= size) ?? 1);
  const marks = (from: number, length: number): number[] => {
    const first = Math.floor(from / step) - 2;
    return Array.from({ length: Math.ceil(length / step) + 6 }, (_, i) => (first + i) * step);
  };
  const [xs, zs] = [marks(x, sizeX), marks(z, sizeZ)];
  const height = y - size / 2000;
  const positions = [
    ...xs.flatMap((at) => [at, height, zs[0], at, height, zs[zs.length - 1]]),
    ...zs.flatMap((at) => [xs[0], height, at, xs[xs.length - 1], height, at]),
  ];
  return new GeometryModel3D(new LineGeometry3D({ positions }), new UnlitMaterial('#50808080'));
}
