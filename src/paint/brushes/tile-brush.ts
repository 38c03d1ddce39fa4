import { Matrix, Point, Rect } from '../../math/index.js';
import type { Init } from '../../properties/declare-class.js';
import { declareClass, type DependencyObject, enumeration, property } from '../../properties/index.js';
import type { DrawingContext } from '../painter/drawing-context.js';
import type { FilledShape } from '../painter/fill.js';
import { fillWithTiles } from '../painter/tiles.js';
import type { Mapper } from '../textures/mapping.js';
import { tileMapper } from '../textures/tile-mappers.js';
import { boxFromUnit, Brush, brushMappingMode, shapeFromBrush } from './brush.js';
import { type ImageLike, ImageSource, optionalImage } from './images.js';

/** How content is scaled to fit its place. */
export const stretch = enumeration('Stretch', ['None', 'Fill', 'Uniform', 'UniformToFill']);
export type Stretch = ReturnType<typeof stretch.from>;

/** Shows the `viewbox` of some content in the `viewport`, once or as tiles. */
export abstract class TileBrush extends declareClass(
  'TileBrush',
  Brush,
  {
    viewport: property(Rect, Rect.unit),
    viewportUnits: property(brushMappingMode, 'RelativeToBoundingBox'),
    viewbox: property(Rect, Rect.unit),
    viewboxUnits: property(brushMappingMode, 'RelativeToBoundingBox'),
    stretch: property(stretch, 'Fill'),
    alignmentX: property(enumeration('AlignmentX', ['Left', 'Center', 'Right']), 'Center'),
    alignmentY: property(enumeration('AlignmentY', ['Top', 'Center', 'Bottom']), 'Center'),
    tileMode: property(enumeration('TileMode', ['None', 'Tile', 'FlipX', 'FlipY', 'FlipXY']), 'None'),
  },
  { abstract: true },
) {
  /** What the brush shows: an image, a drawing or an element. */
  abstract get content(): DependencyObject | null;

  /** The box around the brush's content, in the content's own units. */
  abstract get contentBounds(): Rect;

  /** @internal */
  override fillShape(context: DrawingContext, shape: FilledShape): void {
    const layout = layOutTile(this, shape.box);
    if (layout) fillWithTiles(context, shape, this, layout);
  }

  /** @internal */
  override createMapper(box: Rect): Mapper {
    return tileMapper(this, box, layOutTile(this, box));
  }
}

const image = { imageSource: property(optionalImage, null) };

/** Shows an image. */
export class ImageBrush extends declareClass('ImageBrush', TileBrush, image) {
  constructor(init: Init<typeof TileBrush.properties & typeof image> | ImageLike = {}) {
    // Bare pixels are a plain object too, so they cannot be positional.
    super(typeof init === 'string' || 'width' in init ? { imageSource: init } : init);
  }

  get content(): ImageSource | null {
    return this.imageSource;
  }

  get contentBounds(): Rect {
    return this.imageSource?.bounds ?? Rect.empty;
  }
}

/** Where a tile brush puts its content. The tile is the unit square of its own space. */
export interface TileLayout {
  readonly tileFromContent: Matrix;
  readonly shapeFromTile: Matrix;
  /** Whether the content covers the tile exactly. */
  readonly fillsTile: boolean;
}

/** The horizontal and vertical scale for a Stretch, given the scales `x` and `y` that would fill the place exactly. */
export function stretchScale(mode: Stretch, x: number, y: number): [number, number] {
  if (mode === 'Fill') return [x, y];
  const scale = mode === 'None' ? 1 : mode === 'Uniform' ? Math.min(x, y) : Math.max(x, y);
  return [scale, scale];
}

const ALIGNMENT = { Left: 0, Top: 0, Center: 0.5, Right: 1, Bottom: 1 };

function hasArea({ x, y, width, height }: Rect): boolean {
  return width > 0 && height > 0 && Number.isFinite(x + y + width + height);
}

/** Places a brush's content in its tile, and the tile in `box`. Undefined if the brush shows nothing there. */
export function layOutTile(brush: TileBrush, box: Rect): TileLayout | undefined {
  const { contentBounds } = brush;
  if (contentBounds.isEmpty) return undefined;
  const resolve = (rect: Rect, units: string, around: Rect) =>
    units === 'Absolute' ? rect : boxFromUnit(around).transformBounds(rect);
  const viewport = resolve(brush.viewport, brush.viewportUnits, box);
  const viewbox = resolve(brush.viewbox, brush.viewboxUnits, contentBounds);
  const { content, viewboxUnits } = brush;
  const origin =
    content instanceof ImageSource && viewboxUnits === 'Absolute' ? content.viewboxOrigin : new Point();
  if (!hasArea(viewport) || !hasArea(viewbox)) return undefined;
  const [x, y] = [ALIGNMENT[brush.alignmentX], ALIGNMENT[brush.alignmentY]];
  const tileFromContent = Matrix.identity
    .translate(origin.x - viewbox.x - x * viewbox.width, origin.y - viewbox.y - y * viewbox.height)
    .scale(...stretchScale(brush.stretch, viewport.width / viewbox.width, viewport.height / viewbox.height))
    .scale(1 / viewport.width, 1 / viewport.height)
    .translate(x, y);
  const place = tileFromContent.transformBounds(contentBounds).toArray();
  return {
    tileFromContent,
    shapeFromTile: boxFromUnit(viewport).append(shapeFromBrush(brush, box)),
    fillsTile: Rect.unit.toArray().every((value, i) => Math.abs(value - place[i]) < 1e-5),
  };
}
