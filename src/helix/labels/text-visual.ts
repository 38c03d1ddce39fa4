import { Point3D, type Point3DLike, Vector3D, type Vector3DLike } from '../../math/index.js';
import { Basis } from '../../mesh/axes.js';
import { cosSin } from '../../mesh/parameters.js';
import type { Brush } from '../../paint/brushes/brush.js';
import { VisualBrush } from '../../paint/brushes/index.js';
import { boolean, declareClass, property } from '../../properties/index.js';
import {
  DiffuseMaterial,
  GeometryModel3D,
  MatrixTransform3D,
  MeshGeometry3D,
  Model3DGroup,
  ModelVisual3D,
} from '../../scene/index.js';
import { TextBlock } from '../../ui/text/text-block.js';
import { finite, REBUILDS, size, vector } from '../visuals/value-types.js';
import {
  type Anchored,
  AnchoredVisual3D,
  anchorOf,
  labelProperties,
  type RenderedText,
  TextGroup,
  TextItem,
  textItems,
  textRenderer,
} from './label.js';

/** A mesh of one quad for a texture. Corners are asked for by their shares of the width and the height, from the bottom left. */
function quadMesh(
  cornerAt: (across: number, up: number) => Point3D,
  isDoubleSided: boolean,
  isFlipped = false,
): MeshGeometry3D {
  const [left, right] = isFlipped ? [1, 0] : [0, 1];
  // The back is a second quad that starts from the right, so that its text reads the right way too.
  const sides = isDoubleSided ? [0, 1] : [0];
  return new MeshGeometry3D({
    positions: sides.flatMap((start) => [
      cornerAt(start, 0),
      cornerAt(1 - start, 0),
      cornerAt(1 - start, 1),
      cornerAt(start, 1),
    ]),
    textureCoordinates: sides.flatMap(() => [left, 1, right, 1, right, 0, left, 0]),
    triangleIndices: sides.flatMap((side) => [0, 1, 2, 2, 3, 0].map((index) => 4 * side + index)),
  });
}

/** Every label is one of these squares under a matrix. They are indexed by `isDoubleSided`, and then by `isFlipped`. */
const UNIT_QUADS = [false, true].map((isDoubleSided) =>
  [false, true].map((isFlipped) =>
    quadMesh((across, up) => new Point3D(across, up, 0), isDoubleSided, isFlipped).freeze(),
  ),
);

type Placement = Anchored & { textDirection: Vector3D; upDirection: Vector3D; angle: number };

const sizeProperties = () => ({
  /** The height of all the text's lines, in the scene's units. */
  height: property(size, 1),
  /** Makes the text read the right way from behind too. */
  isDoubleSided: property(boolean, true),
  isFlipped: property(boolean, false),
});

function textModel(
  { material, size }: RenderedText,
  placement: Placement,
  { height, isDoubleSided, isFlipped }: TextVisual3D | TextGroupVisual3D,
): GeometryModel3D | null {
  const { position, textDirection, upDirection, angle } = placement;
  const width = (height * size.width) / size.height;
  const [along, upward] = [textDirection.normalize(), upDirection.normalize()];
  const normal = Vector3D.crossProduct(along, upward).normalize();
  if (!(width * normal.length > 0)) return null;
  const [left, below] = anchorOf(placement);
  const [cos, sin] = cosSin(angle);
  const x = along.multiply(width * cos).add(upward.multiply(width * sin));
  const y = upward.multiply(height * cos).add(along.multiply(-height * sin));
  const z = normal.multiply(height);
  const origin = position.add(x.multiply(-left)).add(y.multiply(-below));
  const model = new GeometryModel3D(UNIT_QUADS[+isDoubleSided][+isFlipped], material);
  model.transform = new MatrixTransform3D(new Basis(origin, x, y, z).toMatrix());
  return model;
}

/** Flat text that stands in the scene. */
export class TextVisual3D extends declareClass(
  'TextVisual3D',
  AnchoredVisual3D,
  {
    ...labelProperties(),
    ...sizeProperties(),
    textDirection: property(vector, [1, 0, 0]),
    upDirection: property(vector, [0, 0, 1]),
  },
  REBUILDS,
) {
  protected build(): GeometryModel3D | null {
    return this.text ? textModel(textRenderer(this, DiffuseMaterial)(this.text), this, this) : null;
  }
}

/** One text of a TextGroupVisual3D. It shows only when it has both directions. */
export class SpatialTextItem extends declareClass('SpatialTextItem', TextItem, {
  textDirection: property(vector, [0, 0, 0]),
  upDirection: property(vector, [0, 0, 0]),
  /** Counter-clockwise about the position, in degrees. */
  angle: property(finite, 0),
}) {}

/** Many flat texts in one style. */
export class TextGroupVisual3D extends declareClass(
  'TextGroupVisual3D',
  TextGroup,
  { ...sizeProperties(), items: textItems<SpatialTextItem>() },
  REBUILDS,
) {
  protected build(): Model3DGroup {
    return new Model3DGroup(
      this.renderItems(this.items, SpatialTextItem, DiffuseMaterial).flatMap(
        ([item, text]) => textModel(text, item, this) ?? [],
      ),
    );
  }
}

type LabelArguments = [
  text: string,
  textColor: Brush | string,
  isDoubleSided: boolean,
  height: number,
  center: Point3DLike,
  textDirection: Vector3DLike,
  upDirection: Vector3DLike,
];

function createTextLabelModel3D(
  ...[text, foreground, isDoubleSided, height, center, textDirection, upDirection]: LabelArguments
): GeometryModel3D {
  const [along, upward] = [
    Vector3D.from(textDirection).multiply(text.length * height),
    Vector3D.from(upDirection).multiply(height),
  ];
  const cornerAt = (across: number, up: number) =>
    Point3D.from(center)
      .add(along.multiply(across - 0.5))
      .add(upward.multiply(up - 0.5));
  const brush = new VisualBrush(new TextBlock({ text, foreground, fontFamily: 'Arial' }));
  return new GeometryModel3D(quadMesh(cornerAt, isDoubleSided), new DiffuseMaterial(brush));
}

/** Helix's functions for labels in Arial, whose letters are stretched to be as wide as they are high. */
export const TextCreator = {
  createTextLabelModel3D,
  createTextLabel3D: (...args: LabelArguments): ModelVisual3D =>
    new ModelVisual3D(createTextLabelModel3D(...args)),
} as const;
