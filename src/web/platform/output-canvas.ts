/** A finished picture: a bitmap from the GPU, or pixels from memory. */
export type DrawnImage = ImageBitmap | ImageData;

interface Dimensions {
  width: number;
  height: number;
}

/** Resizes a canvas only if needed, because setting its width or height always clears it. */
export function resized<Canvas extends Dimensions>(
  canvas: Canvas,
  { width, height }: Readonly<Dimensions>,
): Canvas {
  return canvas.width === width && canvas.height === height
    ? canvas
    : Object.assign(canvas, { width, height });
}

/**
 * The canvas that the user sees. A canvas can have only one kind of context, so the first picture decides the kind.
 * A bitmap context takes a GPU picture with no copy. A 2D context takes pixels from memory eight times faster than
 * they can be made into a bitmap.
 */
export class OutputCanvas {
  readonly element = document.createElement('canvas');
  private bitmapContext: ImageBitmapRenderingContext | null = null;
  private context2D: CanvasRenderingContext2D | null = null;

  /** Converts a picture to a form that `put` can take. */
  async prepare(picture: DrawnImage): Promise<DrawnImage> {
    return this.bitmapContext && picture instanceof ImageData ? createImageBitmap(picture) : picture;
  }

  put(picture: DrawnImage): void {
    const canvas = resized(this.element, picture);
    if (picture instanceof ImageData) {
      this.context2D ??= canvas.getContext('2d', { willReadFrequently: true });
      this.context2D?.putImageData(picture, 0, 0);
    } else if (this.context2D) {
      this.clear();
      this.context2D.drawImage(picture, 0, 0);
      picture.close();
    } else (this.bitmapContext ??= canvas.getContext('bitmaprenderer'))?.transferFromImageBitmap(picture);
  }

  clear(): void {
    this.context2D?.reset();
    this.bitmapContext?.transferFromImageBitmap(null);
  }
}
