// The Petzold.Media3D library's elements, which only XAML uses.
import { Point3D } from '../../math/index.js';
import { boolean, declareClass, property, string } from '../../properties/index.js';
import { Model3DGroup } from '../../scene/index.js';
import { LineGeometry3D } from '../../scene/lines.js';
import { restricted } from '../../ui/core/layout-values.js';
import { TextVisual3D } from '../labels/text-visual.js';
import { ScreenSpaceVisual3D } from '../visuals/lines.js';
import { REBUILDS, size } from '../visuals/value-types.js';

/** A place along one axis, and beside it: above X, and to the right of Y and Z. */
function placeOn(axis: number, along: number, beside = 0): Point3D {
  return axis === 0
    ? new Point3D(along, beside, 0)
    : axis === 1
      ? new Point3D(beside, along, 0)
      : new Point3D(beside, 0, along);
}

/** The three axes, with a tick at every tenth, a number at every unit, and their names. */
export class Axes extends declareClass(
  'Axes',
  ScreenSpaceVisual3D,
  {
    /** How far each reaches, both ways. */
    extent: property(
      restricted(size, (extent) => extent <= 100, 'a length from 0 to 100'),
      3,
    ),
    thickness: property(size, 1),
    showNumbers: property(boolean, true),
    smallTick: property(size, 0.05),
    largeTick: property(size, 0.1),
    fontSize: property(size, 0.1),
    /** One letter for each axis. */
    labels: property(string, 'XYZ'),
  },
  REBUILDS,
) {
  protected build(): Model3DGroup {
    const { extent, fontSize, largeTick } = this;
    const positions: Point3D[] = [];
    const words: TextVisual3D[] = [];
    const write = (text: string, position: Point3D) =>
      words.push(
        new TextVisual3D({
          text,
          position,
          height: 2 * fontSize,
          upDirection: [0, 1, 0],
          foreground: this.color,
        }),
      );
    for (const axis of [0, 1, 2]) {
      positions.push(placeOn(axis, -extent), placeOn(axis, extent));
      for (let tenth = -Math.floor(10 * extent); tenth <= 10 * extent; tenth++) {
        const isWhole = tenth % 10 === 0;
        const tick = isWhole ? largeTick : this.smallTick;
        positions.push(placeOn(axis, tenth / 10, -tick), placeOn(axis, tenth / 10, tick));
        if (isWhole && tenth !== 0 && this.showNumbers)
          write(String(tenth / 10), placeOn(axis, tenth / 10, largeTick + fontSize));
      }
      write(this.labels.charAt(axis), placeOn(axis, extent + 2 * fontSize));
    }
    const lines = this.stroke(new LineGeometry3D({ positions }), this.thickness);
    return new Model3DGroup([lines, ...words.flatMap((word) => word.visual3DModel ?? [])]);
  }
}
