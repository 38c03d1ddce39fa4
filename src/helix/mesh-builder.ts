import { InputError } from '../diagnostics/index.js';
import type { Point3DLike } from '../math/index.js';
import type { MeshGeometry3D } from '../scene/index.js';
import { addExtrusion, addTube, type ExtrusionOptions, type TubeOptions } from '../mesh/extrusions.js';
import {
  addArrow,
  addCone,
  addCylinder,
  addLathe,
  addTorus,
  type ArrowOptions,
  type ConeOptions,
  type CylinderOptions,
  type LatheOptions,
  type TorusOptions,
} from '../mesh/lathes.js';
import { MeshData } from '../mesh/mesh-data.js';
import { addBox, addPolyhedron, type BoxOptions, type PolyhedronOptions } from '../mesh/polyhedra.js';
import { addEllipsoid, type EllipsoidOptions, type SphereOptions } from '../mesh/sphere.js';
import {
  addGrid,
  addHeightField,
  addPolygon,
  addSurface,
  type GridOptions,
  type HeightFieldOptions,
  type SurfaceOptions,
} from '../mesh/surfaces.js';
import { addText, type TextMeshOptions } from './extruded-text.js';

/**
 * Gathers shapes into one mesh, with normals and texture coordinates. A shape of no size adds nothing,
 * and one that is refused leaves the builder as it was.
 *
 * @example
 * new MeshBuilder().addSphere({ radius: 2 }).addArrow({ to: [0, 0, 4] }).toMesh()
 */
export class MeshBuilder {
  private readonly data = new MeshData();

  addBox(options: BoxOptions = {}): this {
    return this.add('box', addBox, options);
  }

  addSphere({ radius = 1, ...options }: SphereOptions = {}): this {
    return this.add('sphere', addEllipsoid, { ...options, radii: [radius, radius, radius] });
  }

  addEllipsoid(options: EllipsoidOptions): this {
    return this.add('ellipsoid', addEllipsoid, options);
  }

  addCylinder(options: Omit<CylinderOptions, 'innerRadius'> = {}): this {
    return this.add('cylinder', addCylinder, options);
  }

  /** The inner radius defaults to half the outer. */
  addPipe({ radius = 1, innerRadius = radius / 2, ...options }: CylinderOptions = {}): this {
    return this.add('pipe', addCylinder, { ...options, radius, innerRadius });
  }

  addCone(options: ConeOptions = {}): this {
    return this.add('cone', addCone, options);
  }

  addArrow(options: ArrowOptions = {}): this {
    return this.add('arrow', addArrow, options);
  }

  addTorus(options: TorusOptions = {}): this {
    return this.add('torus', addTorus, options);
  }

  addTube(options: TubeOptions): this {
    return this.add('tube', addTube, options);
  }

  addLathe(options: LatheOptions): this {
    return this.add('lathe', addLathe, options);
  }

  addExtrusion(options: ExtrusionOptions): this {
    return this.add('extrusion', addExtrusion, options);
  }

  /** Solid letters. */
  addText(options: TextMeshOptions): this {
    return this.add('text', addText, options);
  }

  addPolyhedron(options: PolyhedronOptions): this {
    return this.add('polyhedron', addPolyhedron, options);
  }

  /** Its front is the side from which the corners run counter-clockwise. */
  addPolygon(corners: Iterable<Point3DLike>): this {
    return this.add('polygon', addPolygon, corners);
  }

  addGrid(options: GridOptions = {}): this {
    return this.add('grid', addGrid, options);
  }

  addHeightField(options: HeightFieldOptions): this {
    return this.add('height field', addHeightField, options);
  }

  addSurface(options: SurfaceOptions): this {
    return this.add('surface', addSurface, options);
  }

  toMesh(): MeshGeometry3D {
    return this.data.toMesh();
  }

  private add<Options>(
    name: string,
    build: (data: MeshData, options: Options) => void,
    options: NoInfer<Options>,
  ): this {
    if (this.data.tryAdding(() => build(this.data, options))) return this;
    throw new InputError(`this ${name} has a point that is NaN or infinite`, {
      wayOut: 'Give finite numbers only.',
    });
  }
}
