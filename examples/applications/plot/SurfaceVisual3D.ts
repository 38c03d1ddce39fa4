import {
  declareClass,
  MeshBuilder,
  MeshElement3D,
  type MeshGeometry3D,
  Point,
  Point3D,
  property,
} from 'viewport3d';

/** A square grid of heights, four units wide. The texture's u follows the height. */
export class SurfaceVisual3D extends declareClass('SurfaceVisual3D', MeshElement3D, {
  heights: property(Float64Array, []),
}) {
  protected tessellate(): MeshGeometry3D | null {
    const size = Math.sqrt(this.heights.length);
    if (size < 2) return null;
    const across = (index: number) => (4 * index) / (size - 1) - 2;
    const points = Array.from(
      this.heights,
      (z, i) => new Point3D(across(i % size), across(Math.floor(i / size)), z),
    );
    const builder = new MeshBuilder(false, false);
    builder.addRectangularMesh(points, size);
    const mesh = builder.toMesh();
    for (const { z } of points) mesh.textureCoordinates.add(new Point((z + 1) / 2, 0.5));
    return mesh;
  }
}
