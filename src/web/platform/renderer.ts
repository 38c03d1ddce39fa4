import { type Backend, BackendUnavailableError } from '../../render/frame/frame.js';
import { type DisplayList, splitBackground } from '../../paint/painter/display-list.js';
import { toImageData } from './canvas.js';
import { resized, type DrawnImage } from './output-canvas.js';
import { drawDisplayList, prepareFrame, soleFrameOf } from '../../render/frame/draw.js';
import { type BackendName, SharedBackends } from './backends.js';

export type { BackendName };

/** A page has one GPU device and one set of threads, however many elements it has. */
const backends = new SharedBackends();

/** Starts fetching a back end, so that it arrives together with the scene. */
export async function prepareBackend(wanted?: BackendName): Promise<void> {
  await backends.first(wanted);
}

/** Draws one canvas's pictures with the page's back ends, one picture at a time. */
export class Renderer {
  /** The back end that drew the last picture. */
  backend: BackendName | undefined;
  private bytes = new Uint8Array();
  /** The canvas that each back end presents on. */
  private readonly canvases = new Map<Backend, OffscreenCanvas>();
  /** The back ends that could not draw one of this renderer's pictures. They are not tried again. */
  private readonly failed = new Set<BackendName>();

  /** `onLost` is called when the last picture is gone and must be drawn again. */
  constructor(readonly onLost: () => void) {
    backends.join(this);
  }

  /** Draws with the back end that is wanted or, if that one is not available, with the next. */
  async draw(displayList: DisplayList, wanted?: BackendName): Promise<DrawnImage> {
    let refusal: unknown;
    for (let next; (next = await backends.first(wanted, this.failed));) {
      this.backend = next.name;
      try {
        return await this.drawWith(next.backend, displayList);
      } catch (error) {
        if (!(error instanceof BackendUnavailableError)) throw error;
        this.failed.add(next.name);
        refusal = error;
      }
    }
    throw refusal;
  }

  /** Frees what the back ends kept for this renderer. No draw may be in progress. */
  async release(): Promise<void> {
    backends.leave(this);
    for (const [backend, canvas] of this.canvases) await backend.release?.(canvas);
  }

  /** One viewport on a plain background is presented directly, if the back end can do that. */
  private async drawWith(backend: Backend, displayList: DisplayList): Promise<DrawnImage> {
    const sole = soleFrameOf(displayList);
    if (!sole || !backend.present) return this.drawInMemory(displayList, backend);
    const canvas = resized(this.canvases.get(backend) ?? new OffscreenCanvas(1, 1), displayList);
    this.canvases.set(backend, canvas);
    const { width, height } = displayList;
    const frame =
      sole.frame &&
      (await prepareFrame(sole.frame, backend, undefined, { width, height, background: sole.background }));
    await backend.present(frame, canvas, sole.background);
    return canvas.transferToImageBitmap();
  }

  private async drawInMemory(displayList: DisplayList, backend: Backend): Promise<ImageData> {
    const { width, height } = displayList;
    if (this.bytes.length !== 4 * width * height) this.bytes = new Uint8Array(4 * width * height);
    const pixels = { width, height, data: this.bytes };
    await drawDisplayList(displayList, backend, pixels);
    return toImageData(pixels, splitBackground(displayList).background[3] === 255);
  }
}
