import { Matrix3D } from '../../math/index.js';
import type { MeshGeometry3D } from '../../scene/index.js';
import type { MeshPlan } from '../../scene/visuals.js';
import { Axes, type Placing } from '../../mesh/axes.js';
import { MeshBuilder } from '../mesh-builder.js';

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
    const builder = new MeshBuilder()[adder](options as never);
    const mesh = builder.toMesh().freeze();
    meshes.set(key, new WeakRef(mesh));
    unused.register(mesh, key);
    return mesh;
  };
  return { key, triangles, placement, build };
}

/** Scales a shape along its own axes, and stands it in a place. */
export function placed(placing: Placing, [a, b, c]: readonly number[]): Matrix3D {
  const { origin, x, y, z } = new Axes(placing);
  // prettier-ignore
  return new Matrix3D(
    a * x.x, a * x.y, a * x.z, 0,
    b * y.x, b * y.y, b * y.z, 0,
    c * z.x, c * z.y, c * z.z, 0,
    origin.x, origin.y, origin.z, 1,
  );
}
