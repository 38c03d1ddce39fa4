/** A finished picture: a bitmap from the GPU, or pixels from memory. */
export type Shown = ImageBitmap | ImageData;

interface Sides {
  width: number;
  height: number;
}

/** Setting a side clears a canvas, even to the value that it has. */
export function resized<Canvas extends Sides>(canvas: Canvas, { width, height }: Readonly<Sides>): Canvas {
  return canvas.width === width && canvas.height === height
    ? canvas
    : Object.assign(canvas, { width, height });
}

/**
 * Puts pictures on a canvas. A canvas keeps its first kind of context, so the first picture chooses: a bitmap is
 * handed over with no copy, and pixels are put on a 2D canvas in an eighth of the time that making a bitmap takes.
 */
export class PictureCanvas {
  readonly element = document.createElement('canvas');
  #bitmaps: ImageBitmapRenderingContext | null = null;
  #flat: CanvasRenderingContext2D | null = null;

  /** The picture in a form that `put` can take. */
  async prepare(picture: Shown): Promise<Shown> {
    return this.#bitmaps && picture instanceof ImageData ? createImageBitmap(picture) : picture;
  }

  put(picture: Shown): void {
    const canvas = resized(this.element, picture);
    if (picture instanceof ImageData) {
      this.#flat ??= canvas.getContext('2d', { willReadFrequently: true });
      this.#flat?.putImageData(picture, 0, 0);
    } else if (this.#flat) {
      this.clear();
      this.#flat.drawImage(picture, 0, 0);
      picture.close();
    } else (this.#bitmaps ??= canvas.getContext('bitmaprenderer'))?.transferFromImageBitmap(picture);
  }

  clear(): void {
    this.#flat?.reset();
    this.#bitmaps?.transferFromImageBitmap(null);
  }
}
