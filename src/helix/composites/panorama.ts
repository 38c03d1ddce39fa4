import { Point3D, Vector3D } from '../../math/index.js';
import { BitmapImage } from '../../paint/brushes/images.js';
import { ImageBrush } from '../../paint/brushes/tile-brush.js';
import type { Changeable } from '../../properties/changeable.js';
import { boolean, declareClass, nullable, type Property, property, string } from '../../properties/index.js';
import type { MarkupContext } from '../../properties/markup.js';
import { DiffuseMaterial, GeometryModel3D, Model3DGroup } from '../../scene/index.js';
import { quadMesh } from '../visuals/flat-shapes.js';
import { ProceduralVisual3D } from '../visuals/procedural-visual.js';
import { REBUILDS, size } from '../visuals/value-types.js';

/** For each side: the letter in its file's name, the direction in which it lies, and which way is up in its image. */
// prettier-ignore
const SIDES = [
  ['f', [0, 1, 0], [0, 0, 1]], ['l', [-1, 0, 0], [0, 0, 1]], ['r', [1, 0, 0], [0, 0, 1]], ['b', [0, -1, 0], [0, 0, 1]],
  ['u', [0, 0, 1], [0, -1, 0]], ['d', [0, 0, -1], [0, 1, 0]],
] as const;

/** Six images on the inside of a cube around the origin. They are lit, so the scene needs an ambient light. */
export class PanoramaCube3D extends declareClass(
  'PanoramaCube3D',
  ProceduralVisual3D,
  {
    /** The start of the files' names: `sky` for `sky_f.jpg`, `sky_l.jpg` and so on. For a folder, `cube` is added. */
    source: property(nullable(string), null),
    /** The distance from the origin to each side. */
    size: property(size, 100),
    /** Whether a gap is left between the sides. */
    showSeams: property(boolean, false),
    /** Has no effect, in Helix either. */
    autoCenter: property(boolean, true, { affects: 'nothing' }),
  },
  REBUILDS,
) {
  declare private images?: BitmapImage[];

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    super.commitValue(changed, value);
    if (changed.name !== 'source') return;
    // The images are held at once, and not only by the model, so that their files are read before the next picture.
    for (const image of this.images ?? []) this.release(image, 'owns');
    const prefix = this.source?.replace(/^$|[/\\]$/, '$&cube');
    this.images = prefix ? SIDES.map(([letter]) => new BitmapImage(`${prefix}_${letter}.jpg`)) : [];
    for (const image of this.images) this.hold(image, 'owns');
  }

  /** @internal */
  override *held(): Iterable<Changeable> {
    yield* super.held();
    yield* this.images ?? [];
  }

  /** The XAML reader calls this method once all the properties are set. */
  endInit(context: MarkupContext): void {
    for (const image of this.images ?? []) image.endInit(context, { isOptional: true });
  }

  protected build(): Model3DGroup {
    const half = this.size * (this.showSeams ? 0.995 : 1);
    const sides = (this.images ?? []).map((image, i) => {
      const [, normal, up] = SIDES[i];
      const center = Point3D.from(normal.map((part) => this.size * part));
      const right = Vector3D.crossProduct(normal, up);
      // prettier-ignore
      const corners = [[-half, -half], [half, -half], [half, half], [-half, half]].map(([x, y]) => center.add(right.multiply(x)).add(Vector3D.multiply(up, y)));
      return new GeometryModel3D(quadMesh(corners), new DiffuseMaterial(new ImageBrush(image)));
    });
    return new Model3DGroup(sides);
  }
}
