import { type Bitmap, type Brush, BitmapSource } from '../../paint/brushes/index.js';
import type { Rect } from '../../math/index.js';
import {
  GeometryModel3D,
  MaterialGroup,
  MeshGeometry3D,
  ModelVisual3D,
  OrthographicCamera,
} from '../../scene/index.js';
import { UnlitMaterial } from '../../scene/materials.js';
import type { Node3D } from '../../scene/placed-models.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';

/** What writing needs from its platform, and only for scenes with textures. */
export interface ImageTools {
  encodePng(bitmap: Bitmap): Uint8Array | Promise<Uint8Array>;
  /** As `render` does. */
  render(
    viewport: Viewport3D,
    options: { width: number; height: number; background: string },
  ): Promise<Bitmap>;
}

/** One file of a written model. */
export interface WrittenFile {
  /** With no folder: the files of one model stand side by side. */
  readonly name: string;
  readonly content: Blob;
}

/** Texels along each side of an image that stands for a brush. */
const BAKED_SIDE = 1024;

/** A writer reads the scene at once, and returns the work that is left. */
export type Writer = (job: Export) => () => Promise<Blob>;

/** An image that may still be being drawn. It is read only once the scene has been. */
export type Image = BitmapSource | Promise<Bitmap>;

/** One scene as it is being written: its nodes, its companion files, and what the format cannot carry. */
export class Export {
  readonly losses = new Set<string>();
  readonly companions = new Map<string, () => Promise<Blob>>();
  private readonly imageNames = new Map<Image, string>();

  constructor(
    readonly nodes: readonly Node3D[],
    /** Starts each companion's name. */
    readonly stem: string,
    private readonly tools: ImageTools,
  ) {}

  async png(image: Image): Promise<Uint8Array<ArrayBuffer>> {
    const bitmap = image instanceof BitmapSource ? (image.bitmap as Bitmap) : await image;
    return new Uint8Array(await this.tools.encodePng(bitmap));
  }

  /** The name of the companion file that holds an image. */
  imageFile(image: Image): string {
    const name = this.imageNames.get(image) ?? `${this.stem}-texture-${this.imageNames.size + 1}.png`;
    this.imageNames.set(image, name);
    this.companions.set(name, async () => new Blob([await this.png(image)]));
    return name;
  }

  /** Brushes one over another, as they fill a box of texture coordinates. */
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
    image.catch(() => undefined);
    return image;
  }
}
