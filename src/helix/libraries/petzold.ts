// The Petzold.Media3D library's elements, which only XAML uses.
import { Point3D } from '../../math/index.js';
import { boolean, declareClass, property, string } from '../../properties/index.js';
import { Model3DGroup } from '../../scene/index.js';
import { LineGeometry3D } from '../../scene/lines.js';
import { restricted } from '../../ui/core/layout-values.js';
import { TextVisual3D } from '../labels/text-visual.js';
import { ScreenSpaceVisual3D } from '../visuals/lines.js';
import { REBUILDS, size } from '../visuals/value-types.js';

/** A point at a distance along an axis. `beside` moves the point up from the X axis, and right from the Y and Z axes. */
function pointOnAxis(axis: number, along: number, beside = 0): Point3D {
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
    /** The length of each axis on either side of the origin. */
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
    const labels: TextVisual3D[] = [];
    const addLabel = (text: string, position: Point3D) =>
      labels.push(
        new TextVisual3D({
          text,
          position,
          height: 2 * fontSize,
          upDirection: [0, 1, 0],
          foreground: this.color,
        }),
      );
    for (const axis of [0, 1, 2]) {
      positions.push(pointOnAxis(axis, -extent), pointOnAxis(axis, extent));
      for (let tenth = -Math.floor(10 * extent); tenth <= 10 * extent; tenth++) {
        const isWhole = tenth % 10 === 0;
        const tick = isWhole ? largeTick : this.smallTick;
        positions.push(pointOnAxis(axis, tenth / 10, -tick), pointOnAxis(axis, tenth / 10, tick));
        if (isWhole && tenth !== 0 && this.showNumbers)
          addLabel(String(tenth / 10), pointOnAxis(axis, tenth / 10, largeTick + fontSize));
      }
      addLabel(this.labels.charAt(axis), pointOnAxis(axis, extent + 2 * fontSize));
    }
    const lines = this.unlitModel(new LineGeometry3D({ positions }), this.thickness);
    return new Model3DGroup([lines, ...labels.flatMap((label) => label.visual3DModel ?? [])]);
  }
}
