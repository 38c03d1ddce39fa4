import type { Backend, Frame } from '../../render/frame/frame.js';
import { fillPixels, type Pixels } from '../pixels.js';
import { type DrawRequests, fillTextures } from '../textures/deferred.js';
import { blend, bytesOf } from './layer.js';
import { play } from './playback.js';
import type { Step } from './steps.js';

/** A recording that another one's painters read as pixels. */
export interface Subpicture {
  readonly recording: Recording;
  readonly pixels: Pixels;
  isDrawn?: boolean;
}

/** A picture as it was at one moment. Later changes to the scene don't reach it. */
export class Recording {
  constructor(
    /** In device pixels. */
    readonly width: number,
    readonly height: number,
    private readonly steps: readonly Step[],
    private readonly subpictures: readonly Subpicture[],
  ) {}

  /** Overwrites every pixel of `target`, which has the recording's size, with premultiplied RGBA. */
  async draw(backend: Backend, target: Pixels, signal?: AbortSignal): Promise<void> {
    for (const [frame, pixels, background] of this.play(target)) {
      await backend.draw(frame, pixels, background, signal);
      signal?.throwIfAborted();
    }
  }

  /** Draws all that is 2D, and yields each viewport for the caller to draw before it goes on. */
  *play(target: Pixels): DrawRequests {
    for (const subpicture of this.subpictures) {
      if (!subpicture.isDrawn) yield* subpicture.recording.play(subpicture.pixels);
      subpicture.isDrawn = true;
    }
    const { background, frame, rest } = this.opening();
    if (frame) {
      yield* fillTextures(frame);
      yield [frame, target, background];
    } else fillPixels(target, background);
    const { width, height, data } = target;
    if (rest.length > 0) yield* play(rest, { left: 0, top: 0, width, height, data });
  }

  /** How the picture starts. If there is no `rest`, a back end can make all of it. */
  opening(): { background: Uint8Array; frame?: Frame; rest: readonly Step[] } {
    const background = new Uint8Array(4);
    let next = 0;
    for (const step of this.steps) {
      if (
        step.kind !== 'fill' ||
        !step.hole.isEmpty ||
        step.rect.width < this.width ||
        step.rect.height < this.height
      )
        break;
      blend(background, 0, bytesOf(step.color), 0, 1);
      next++;
    }
    const first = this.steps.at(next);
    return first?.kind === 'viewport' && first.fringes.length === 0
      ? { background, frame: first.frame, rest: this.steps.slice(next + 1) }
      : { background, rest: this.steps.slice(next) };
  }
}
