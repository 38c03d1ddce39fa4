import { type Bitmap, type Brush, BitmapSource } from '../../paint/brushes/index.js';
import type { Problem } from '../../diagnostics/index.js';
import type { Rect } from '../../math/index.js';
import {
  type Camera,
  GeometryModel3D,
  MaterialGroup,
  MeshGeometry3D,
  ModelVisual3D,
  OrthographicCamera,
} from '../../scene/index.js';
import { UnlitMaterial } from '../../scene/materials.js';
import type { Changeable } from '../../properties/changeable.js';
import { selfAndDescendants } from '../../properties/tree.js';
import { Deformer } from '../../scene/asset/deformer.js';
import type { ModelAsset } from '../../scene/asset/model-asset.js';
import { hasOwnProfile, type ImageType, imageTypeOf } from '../encoded-images.js';
import { companionStem, type Unit } from '../model-formats.js';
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

/** The phrase that `leaveOut` reports when a file cannot hold animations. */
export const ONE_MOMENT = 'animations (it holds one moment)';

/** A buffer or an image as a companion file. Its readers ignore what follows its end, which leaves room for the mark. */
export function marked(bytes: Uint8Array): Blob {
  const hasMark = new TextDecoder('latin1').decode(bytes.subarray(-OWN_MARK.length)) === OWN_MARK;
  return new Blob([bytes as Uint8Array<ArrayBuffer>, hasMark ? '' : OWN_MARK]);
}

/** A writer reads the scene synchronously, since the scene may then change. It returns the work that is left. */
export type Writer = (context: WriteContext) => () => Promise<Blob>;

/** An image that may still be being drawn. */
export type Image = BitmapSource | Promise<Bitmap>;

/** An image's pixels, once they are drawn or decoded. Undefined if a lenient reader has left the image out. */
export async function bitmapOf(image: Image): Promise<Bitmap | undefined> {
  if (!(image instanceof BitmapSource)) return image;
  // The images of a glTF variant are decoded only on request.
  await (image as { load?: () => Promise<void> }).load?.();
  return image.bitmap;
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
  /** The unit of the scene's coordinates. Millimetres are assumed unless the scene's file had a unit. */
  unit: Unit = 'millimeter';
  /** The viewport's camera, for a format that can hold one. */
  view: { readonly camera: Camera; readonly aspectRatio: number } | undefined = undefined;
  /** The scene whose animations are to be written. It is undefined if the file is to hold one moment. */
  movingScene: Changeable | undefined = undefined;
  /** The objects whose storyboard animations have been written. */
  readonly keptAnimations = new Set<Changeable>();
  private readonly leftOut = new Set<string>();
  private readonly problems: Problem[] = [];
  private readonly imageNames = new Map<Image, string>();

  constructor(
    readonly nodes: readonly Node3D[],
    readonly name: string,
    private readonly format: string,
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

  /** Reports that only one pose of a model is written. */
  leaveOutMotion(asset: ModelAsset): void {
    if (asset.animations.length > 0) this.leaveOut(ONE_MOMENT);
    for (const part of selfAndDescendants(asset)) {
      if (part instanceof Deformer && part.skin) this.leaveOut('skins');
      if (part instanceof Deformer && part.weights.length > 0) this.leaveOut('morph targets');
    }
  }

  /** The bytes of the bitmap's own file if that is of one of these types, and otherwise a new PNG. */
  async encode(
    bitmap: Bitmap,
    types: readonly ImageType[],
  ): Promise<{ type: ImageType; bytes: Uint8Array<ArrayBuffer> }> {
    const type = this.copiedType(bitmap, types);
    const bytes = (type && bitmap.encoded) ?? (await this.tools.encodePng(bitmap));
    return { type: type ?? 'png', bytes: new Uint8Array(bytes) };
  }

  /** The type of the file that a bitmap was decoded from, if that is among `types` and a copy would keep its colours. */
  private copiedType(
    { encoded, ignoresProfile = false }: Bitmap,
    types: readonly ImageType[],
  ): ImageType | undefined {
    const type = encoded && imageTypeOf(encoded);
    if (!type || !types.includes(type)) return undefined;
    return ignoresProfile === ['gltf', 'glb'].includes(this.format) || !hasOwnProfile(encoded)
      ? type
      : undefined;
  }

  /** The name of the companion with a number, counted from 1. The format keeps chair.obj's apart from chair.gltf's. */
  textureName(number: number, type: ImageType): string {
    return `${this.stem}-${this.format}-texture-${number}.${type === 'jpeg' ? 'jpg' : type}`;
  }

  /** The name of the companion file that holds an image. A JPEG keeps its own bytes. */
  imageFile(image: Image): string {
    const type = image instanceof BitmapSource && image.bitmap && this.copiedType(image.bitmap, ['jpeg']);
    const name =
      this.imageNames.get(image) ?? this.textureName(this.imageNames.size + 1, type ? type : 'png');
    if (isNearest(image)) this.leaveOut('nearest-texel filtering');
    this.imageNames.set(image, name);
    this.companions.set(name, async () => {
      const { bytes } = await this.encode((await bitmapOf(image)) as Bitmap, type ? [type] : []);
      return type ? marked(bytes) : new Blob([bytes]);
    });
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
