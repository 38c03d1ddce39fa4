import { collectionProperty, declareClass, Int32Collection } from '../properties/index.js';
import { Geometry3D } from '../mesh/mesh-geometry.js';

/** Straight lines of one width in pixels, which an UnlitMaterial gives. Hit tests pass through them. */
export class LineGeometry3D extends declareClass('LineGeometry3D', Geometry3D, {
  /** Two for each line. If there are none, the positions are taken in twos. */
  lineIndices: collectionProperty(Int32Collection),
}) {}

/** A square at each position, of one size in pixels, which an UnlitMaterial gives. */
export class PointGeometry3D extends declareClass('PointGeometry3D', Geometry3D, {}) {}
