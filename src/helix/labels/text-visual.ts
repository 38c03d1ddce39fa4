import { boolean, declareClass, property } from '../../properties/index.js';
import { DiffuseMaterial, GeometryModel3D, Model3DGroup } from '../../scene/index.js';
import { cosSin } from '../../mesh/parameters.js';
import { quadMesh } from '../visuals/flat-shapes.js';
import { REBUILDS, size, vector } from '../visuals/value-types.js';
import { AnchoredVisual3D, labelProperties, letteringOf } from './label.js';

/** Flat text that stands in the scene. */
export class TextVisual3D extends declareClass(
  'TextVisual3D',
  AnchoredVisual3D,
  {
    ...labelProperties,
    /** Of all its lines, in the scene's units. */
    height: property(size, 1),
    textDirection: property(vector, [1, 0, 0]),
    upDirection: property(vector, [0, 0, 1]),
    /** Makes it read the right way from behind too. */
    isDoubleSided: property(boolean, true),
    isFlipped: property(boolean, false),
  },
  REBUILDS,
) {
  protected build(): Model3DGroup | null {
    const { textDirection, upDirection, height, isFlipped } = this;
    const lettering = letteringOf(this);
    if (!lettering || textDirection.length * upDirection.length === 0) return null;
    const width = (height * lettering.size.width) / lettering.size.height;
    const [left, below] = this.anchor;
    const [cos, sin] = cosSin(this.angle);
    const cornerAt = (across: number, up: number) => {
      const [x, y] = [(across - left) * width, (up - below) * height];
      return this.position
        .add(textDirection.normalize().multiply(x * cos - y * sin))
        .add(upDirection.normalize().multiply(x * sin + y * cos));
    };
    const material = new DiffuseMaterial(lettering.brush);
    return new Model3DGroup(
      (this.isDoubleSided ? [0, 1] : [0]).map((start) => {
        const corners = [
          cornerAt(start, 0),
          cornerAt(1 - start, 0),
          cornerAt(1 - start, 1),
          cornerAt(start, 1),
        ];
        return new GeometryModel3D(quadMesh(corners, isFlipped), material);
      }),
    );
  }
}
