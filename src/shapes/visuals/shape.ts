import { Matrix3D } from '../../math/index.js';
import type { MeshGeometry3D } from '../../scene/index.js';
import type { MeshPlan } from '../../scene/visuals.js';
import { Axes, type Placing } from '../mesh/axes.js';
import { MeshBuilder } from '../mesh/mesh-builder.js';

/** A mesh that is yet to be made, and where it stands. */
export interface Shape extends MeshPlan {
  readonly placement?: Matrix3D;
  build(): MeshGeometry3D | null;
}

export const NO_SHAPE: Shape = { triangles: 0, build: () => null };

const meshes = new Map<string, WeakRef<MeshGeometry3D>>();
const unused = new FinalizationRegistry<string>((key) => {
  if (!meshes.get(key)?.deref()) meshes.delete(key);
});

type Adder = Extract<keyof MeshBuilder, `add${string}`>;

/** One of the builder's shapes. All with the same options share one frozen mesh. */
export function sharedShape<Name extends Adder>(
  adder: Name,
  options: Parameters<MeshBuilder[Name]>[0],
  triangles: number,
  placement: Matrix3D,
): Shape {
  const key = adder + JSON.stringify(options);
  const build = (): MeshGeometry3D => {
    const known = meshes.get(key)?.deref();
    if (known) return known;
    const mesh = new MeshBuilder()
      [adder](options as never)
      .toMesh()
      .freeze();
    meshes.set(key, new WeakRef(mesh));
    unused.register(mesh, key);
    return mesh;
  };
  return { key, triangles, placement, build };
}

/** Scales a shape along its own axes, and stands it in a place. */
export function placed(placing: Placing, scales: readonly number[]): Matrix3D {
  const axes = new Axes(placing);
  const rows = [axes.x, axes.y, axes.z].flatMap((axis, i) => [...axis.multiply(scales[i]).toArray(), 0]);
  return new Matrix3D(...rows, ...axes.origin.toArray(), 1);
}
