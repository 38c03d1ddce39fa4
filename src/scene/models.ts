import { Rect3D } from '../math/index.js';
import { cached } from '../properties/changeable.js';
import {
  collectionOf,
  collectionProperty,
  declareClass,
  instanceOf,
  nullable,
  property,
} from '../properties/index.js';
import { optionalMaterial } from './materials.js';
import { Geometry3D } from '../mesh/mesh-geometry.js';
import { Transformable } from './transforms.js';

/** The base of geometry models, lights and groups. One model may be used in many places. */
export abstract class Model3D extends declareClass('Model3D', Transformable, {}, { abstract: true }) {
  /** The box around the content, before the model's own transform. */
  get untransformedBounds(): Rect3D {
    return Rect3D.empty;
  }

  /**
   * The box around the content, after the model's own transform. As in WPF, it encloses the transformed box and may not
   * be tight.
   */
  get bounds(): Rect3D {
    return boundsOf(this);
  }
}

const boundsOf = cached((model: Model3D) => model.transformMatrix.transformBounds(model.untransformedBounds));

export const optionalModel = nullable(instanceOf(Model3D));
export const optionalGeometry = nullable(instanceOf(Geometry3D));

/** Coarser meshes that may be drawn in place of a model's geometry, which is not made until it is read. */
export interface LevelsOfDetail {
  /** A box around the geometry. */
  readonly bounds: Rect3D;
  /** About how many triangles the geometry has. */
  readonly triangles: number;
  /** The mesh for a model one of whose units spans at most this many pixels, across its Z axis and along it. */
  at(across: number, along: number): Geometry3D;
}

/** A geometry with a material for either side. */
export class GeometryModel3D extends declareClass(
  'GeometryModel3D',
  Model3D,
  {
    geometry: property(optionalGeometry, null),
    /** The material of the side from which triangles run counter-clockwise. A side with no material is invisible. */
    material: property(optionalMaterial, null),
    backMaterial: property(optionalMaterial, null),
  },
  { positional: ['geometry', 'material'], affects: 'structure' },
) {
  /** @internal Only the model of a round shape visual has these. */
  declare levels?: LevelsOfDetail;

  override get untransformedBounds(): Rect3D {
    return this.geometry?.bounds ?? Rect3D.empty;
  }
}

export class Model3DCollection extends collectionOf('Model3DCollection', instanceOf(Model3D)) {}

/** Models that share a transform, drawn in order. */
export class Model3DGroup extends declareClass(
  'Model3DGroup',
  Model3D,
  { children: collectionProperty(Model3DCollection) },
  { content: 'children', positional: ['children'], affects: 'structure' },
) {
  override get untransformedBounds(): Rect3D {
    return this.children.items.reduce((box, child) => box.union(child.bounds), Rect3D.empty);
  }
}
