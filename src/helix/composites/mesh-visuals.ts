import { Color, type Point3D, type Vector3D } from '../../math/index.js';
import { anyPerpendicular, Axes } from '../../mesh/axes.js';
import { drawnNormals } from '../../mesh/normals.js';
import { optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
import {
  boolean,
  collectionProperty,
  declareClass,
  instanceOf,
  nullable,
  Point3DCollection,
  property,
  Vector3DCollection,
} from '../../properties/index.js';
import type { ClassOf } from '../../properties/value-types.js';
import { GeometryModel3D, MatrixTransform3D, type MeshGeometry3D, Model3DGroup } from '../../scene/index.js';
import { optionalMaterial } from '../../scene/materials.js';
import type { MeshPlan } from '../../scene/visuals.js';
import { MeshBuilder } from '../builder/mesh-builder.js';
import { edgesOfFace, Mesh3D } from '../geometry/mesh-3d.js';
import { fillMaterial } from '../materials/material-helper.js';
import { Materials } from '../materials/presets.js';
import { optionalMesh } from '../visuals/mesh-element.js';
import { ProceduralVisual3D } from '../visuals/procedural-visual.js';
import { divisions, finite, REBUILDS, size } from '../visuals/value-types.js';

/** Shows the faces of a `Mesh3D`, with a ball at each vertex and a rod along each edge. */
export class MeshVisual3D extends declareClass(
  'MeshVisual3D',
  ProceduralVisual3D,
  {
    /** A change within the mesh is not noticed. Set a clone to show it. */
    mesh: property(nullable(instanceOf(Mesh3D as ClassOf<Mesh3D>)), null),
    faceMaterial: property(optionalMaterial, Materials.blue),
    faceBackMaterial: property(optionalMaterial, Materials.gray),
    /** Whether neighbouring faces share their vertices, and so are shaded smoothly. */
    sharedVertices: property(boolean, false),
    /** How far each face's corners move towards its centre, from 0 to 1. */
    shrinkFactor: property(finite, 0),
    /** A diameter of 0 leaves the edges out. */
    edgeDiameter: property(size, 0.03),
    edgeMaterial: property(optionalMaterial, Materials.gray),
    /** A radius of 0 leaves the vertices out. */
    vertexRadius: property(size, 0.05),
    vertexMaterial: property(optionalMaterial, Materials.gold),
    /** How many times each ball's icosahedron is subdivided. */
    vertexResolution: property(divisions(0), 2),
  },
  REBUILDS,
) {
  /** For each triangle of the faces' mesh, the index of its face. This turns a hit into a face. */
  get triangleIndexToFaceIndex(): number[] {
    return this.mesh?.faces.flatMap((face, index) => face.slice(2).map(() => index)) ?? [];
  }

  /** @internal */
  override get meshPlan(): MeshPlan {
    const balls = this.vertexRadius > 0 ? (this.mesh?.vertices.length ?? 0) : 0;
    return { triangles: balls && balls * 20 * 4 ** this.vertexResolution };
  }

  protected build(): Model3DGroup | null {
    const { mesh, vertexRadius, edgeDiameter } = this;
    if (!mesh) return null;
    const geometry = mesh.toMeshGeometry3D(this.sharedVertices, this.shrinkFactor);
    const models = [
      new GeometryModel3D({ geometry, material: this.faceMaterial, backMaterial: this.faceBackMaterial }),
    ];
    if (vertexRadius > 0) {
      const balls = new MeshBuilder(false, false);
      for (const vertex of mesh.vertices)
        balls.addSubdivisionSphere(vertex, vertexRadius, this.vertexResolution);
      models.push(new GeometryModel3D(balls.toMesh(), this.vertexMaterial));
    }
    if (edgeDiameter > 0) {
      const rods = new MeshBuilder(false, false).addEdges(
        mesh.vertices,
        mesh.faces.flatMap(edgesOfFace).flat(),
        edgeDiameter,
        4,
      );
      models.push(new GeometryModel3D(rods.toMesh(), this.edgeMaterial));
    }
    return new Model3DGroup(models);
  }
}

/** An arrow along the normal at each vertex of a mesh. A mesh without normals shows those that WPF would use. */
export class MeshNormalsVisual3D extends declareClass(
  'MeshNormalsVisual3D',
  ProceduralVisual3D,
  { mesh: property(optionalMesh, null), color: property(Color, 'Blue'), diameter: property(size, 0.1) },
  REBUILDS,
) {
  /** @internal */
  override get meshPlan(): MeshPlan {
    return { triangles: 80 * (this.mesh?.positions.count ?? 0) };
  }

  protected build(): GeometryModel3D | null {
    if (!this.mesh) return null;
    const mesh = this.rebuildOnChange(this.mesh);
    const normals =
      mesh.normals.count < mesh.positions.count ? new Vector3DCollection(drawnNormals(mesh)) : mesh.normals;
    const builder = new MeshBuilder();
    for (const [i, start] of [...mesh.positions].entries()) {
      const end = start.add(normals.get(i));
      if (Number.isFinite(end.x + end.y + end.z)) builder.addArrow(start, end, this.diameter, 3, 10);
    }
    return new GeometryModel3D(builder.toMesh(true), fillMaterial(this.color));
  }
}

/**
 * An arrow from each position, with its tip at the end of that position's direction. As in Helix, a shaft is never
 * longer than 1, so it reaches its head exactly only if the direction is a unit vector.
 */
export class VectorFieldVisual3D extends declareClass(
  'VectorFieldVisual3D',
  ProceduralVisual3D,
  {
    positions: collectionProperty(Point3DCollection),
    directions: collectionProperty(Vector3DCollection),
    diameter: property(size, 1),
    /** In diameters. */
    headLength: property(size, 2),
    thetaDiv: property(divisions(2), 37),
    fill: property(optionalBrush, new SolidColorBrush('Blue').freeze()),
  },
  REBUILDS,
) {
  /** @internal */
  override get meshPlan(): MeshPlan {
    return { triangles: 8 * this.thetaDiv };
  }

  /** Rebuilds the arrows. Ported code calls this method, but changes are detected without it. */
  updateModel(): void {
    this.invalidate();
  }

  protected build(): Model3DGroup {
    const [positions, directions] = [
      this.rebuildOnChange(this.positions),
      this.rebuildOnChange(this.directions),
    ];
    const [radius, headLength] = [this.diameter / 2, this.headLength * this.diameter];
    const revolved = (...outline: number[][]): MeshGeometry3D =>
      new MeshBuilder(false, false)
        .addRevolvedGeometry(outline, null, [0, 0, 0], [0, 0, 1], this.thetaDiv)
        .toMesh(true);
    const head = revolved([-headLength, radius], [-headLength, 2 * radius], [0, 0]);
    const shaft = revolved([0, 0], [0, radius], [1, radius]);
    const material = this.fill && fillMaterial(this.fill);
    const group = new Model3DGroup();
    const addPart = (geometry: MeshGeometry3D, origin: Point3D, axis: Vector3D, length: number): void => {
      if (!(axis.length > 0 && axis.length < Infinity)) return;
      const transform = new MatrixTransform3D(
        new Axes({ origin, axis, xAxis: anyPerpendicular(axis) }).toMatrix(1, 1, length),
      );
      group.children.add(new GeometryModel3D({ geometry, material, transform }));
    };
    for (let i = 0; i < Math.min(positions.count, directions.count); i++) {
      const [position, direction] = [positions.get(i), directions.get(i)];
      const shaftLength = 1 - headLength / direction.length;
      addPart(head, position.add(direction), direction, 1);
      addPart(shaft, position, direction.multiply(shaftLength), Math.abs(shaftLength));
    }
    return group;
  }
}
