import {
  collectionProperty,
  declareClass,
  Int32Collection,
  Vector3DCollection,
} from '../properties/index.js';
import { Geometry3D } from '../mesh/mesh-geometry.js';

/** Straight lines, drawn with an UnlitMaterial, whose `thickness` gives their width. Hit tests pass through them. */
export class LineGeometry3D extends declareClass('LineGeometry3D', Geometry3D, {
  /** Two indices for each line. If there are none, the positions are taken in pairs. */
  lineIndices: collectionProperty(Int32Collection),
}) {}

/** A square at each position, drawn with a PointMaterial, or with an UnlitMaterial, whose `thickness` gives its size. */
export class PointGeometry3D extends declareClass('PointGeometry3D', Geometry3D, {
  /** A normal for each position, by which a PointMaterial is lit. They are ignored unless every position has one. */
  normals: collectionProperty(Vector3DCollection),
}) {}
