import { type Bitmap, type Brush, BitmapSource } from '../../paint/brushes/index.js';
import type { Problem } from '../../diagnostics/index.js';
import type { Rect } from '../../math/index.js';
import {
  GeometryModel3D,
  MaterialGroup,
  MeshGeometry3D,
  ModelVisual3D,
  OrthographicCamera,
} from '../../scene/index.js';
import { UnlitMaterial } from '../../scene/materials.js';
import { companionStem } from '../model-formats.js';
import type { Node3D } from '../../scene/placed-models.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';

/** What writing needs from its platform, and only for scenes with textures. */
export interface ImageTools {
  encodePng(bitmap: Bitmap): Uint8Array | Promise<Uint8Array>;
  /** Draws a viewport, as the `render` function does. */
  render(
    viewport: Viewport3D,
    options: { width: number; height: number; background: string },
  ): Promise<Bitmap>;
}

/** One file of a written model. */
export interface WrittenFile {
  /** The name has no folder, because the files of one model go side by side. */
  readonly name: string;
  readonly content: Blob;
}

/** Texels along each side of an image that stands for a brush. */
const BAKED_SIDE = 1024;

/** The text by which a later run recognises a file as its own, and so may replace it. */
export const OWN_MARK = 'Written by viewport3d';

/** A writer reads the scene synchronously, since the scene may then change. It returns the work that is left. */
export type Writer = (context: WriteContext) => () => Promise<Blob>;

/** An image that may still be being drawn. */
export type Image = BitmapSource | Promise<Bitmap>;

/** An image's pixels, once they are drawn. */
export async function bitmapOf(image: Image): Promise<Bitmap> {
  return image instanceof BitmapSource ? (image.bitmap as Bitmap) : image;
}

/** Whether an image's texels keep their hard edges when they are enlarged. */
export function isNearest(image: Image): boolean {
  return image instanceof BitmapSource && image.bitmap?.filter === 'nearest';
}

/** One scene as it is being written: its nodes, its companion files, and what the format cannot carry. */
export class WriteContext {
  readonly companions = new Map<string, () => Promise<Blob>>();
  /** The start of each companion's name. */
  readonly stem: string;
  private readonly leftOut = new Set<string>();
  private readonly problems: Problem[] = [];
  private readonly imageNames = new Map<Image, string>();

  constructor(
    readonly nodes: readonly Node3D[],
    readonly name: string,
    format: string,
    private readonly tools: ImageTools,
  ) {
    this.stem = companionStem(name, format);
  }

  /** Every warning so far. The first lists all that was left out. */
  get warnings(): Problem[] {
    const reason = `${this.name} does not carry ${[...this.leftOut].join('; ')}`;
    return [...(this.leftOut.size ? [{ reason }] : []), ...this.problems];
  }

  /** Reports something that the scene has and the file will lack. `what` is a noun phrase, such as "lights". */
  leaveOut(what: string): void {
    this.leftOut.add(what);
  }

  warn(reason: string, wayOut: string): void {
    this.problems.push({ reason, wayOut });
  }

  async png(image: Image): Promise<Uint8Array<ArrayBuffer>> {
    return new Uint8Array(await this.tools.encodePng(await bitmapOf(image)));
  }

  /** The name of the companion file that holds an image. */
  imageFile(image: Image): string {
    const name = this.imageNames.get(image) ?? `${this.stem}-texture-${this.imageNames.size + 1}.png`;
    if (isNearest(image)) this.leaveOut('nearest-texel filtering');
    this.imageNames.set(image, name);
    this.companions.set(name, async () => new Blob([await this.png(image)]));
    return name;
  }

  /** Draws brushes one over another into an image, as they would fill a box of texture coordinates. */
  bake(brushes: readonly Brush[], { x, y, right, bottom }: Rect): Image {
    const square = new MeshGeometry3D({
      positions: '-1,1,0 -1,-1,0 1,-1,0 1,1,0',
      textureCoordinates: [x, y, x, bottom, right, bottom, right, y],
      triangleIndices: '0 1 2 0 2 3',
    });
    const material = new MaterialGroup(brushes.map((brush) => new UnlitMaterial(brush)));
    const viewport = new Viewport3D({
      camera: new OrthographicCamera({ position: [0, 0, 1], width: 2 }),
      children: [new ModelVisual3D(new GeometryModel3D(square, material))],
    });
    const image = this.tools.render(viewport, {
      width: BAKED_SIDE,
      height: BAKED_SIDE,
      background: 'Transparent',
    });
    // The scene's brushes must not keep this viewport alive.
    for (const layer of material.children) (layer as UnlitMaterial).brush = null;
    // An error is thrown later, where the image is awaited.
    image.catch(() => undefined);
    return image;
  }
}
