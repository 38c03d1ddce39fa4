import { checkLimit, type Limits } from '../../diagnostics/limits.js';
import { Matrix, type Rect } from '../../math/index.js';
import type { Rgba } from '../../render/frame/brush-paint.js';
import { captureFrame } from '../../render/frame/capture.js';
import type { Frame, PixelBox, Pixels } from '../../render/frame/frame.js';
import type { ViewportContent } from '../../scene/visuals.js';
import { contentPainter } from '../canvas/content-painter.js';
import type { Draw, DrawingContext, Group, Painter } from './drawing-context.js';
import {
  boxAround,
  boxAroundAll,
  hasPixels,
  intersectBoxes,
  isUpright,
  rectOfBox,
  snapEdges,
} from './pixel-box.js';
import { cssColor } from './playback.js';
import { Recording, type Subpicture } from './recording.js';
import type { Step } from './steps.js';

export interface RecordOptions {
  /** In device pixels. */
  readonly width: number;
  readonly height: number;
  readonly aliased: boolean;
  readonly transparency: Frame['transparency'];
  readonly limits: Limits;
}

/** WPF smooths 2D edges with a grid of this many samples each way. */
const SAMPLES_ACROSS = 8;
const WHITE: Rgba = [1, 1, 1, 1];

class Recorder implements DrawingContext {
  matrix = Matrix.identity;
  steps: Step[] = [];
  readonly subpictures: Subpicture[] = [];
  clip: PixelBox;
  private aliased: boolean;

  constructor(private readonly options: RecordOptions) {
    this.clip = { left: 0, top: 0, right: options.width, bottom: options.height };
    this.aliased = options.aliased;
  }

  get limits(): Limits {
    return this.options.limits;
  }

  fillRectangle(color: Rgba, rect: Rect): void {
    if (color[3] === 0) return;
    if (isUpright(this.matrix)) {
      const visible = this.matrix.transformBounds(rect).intersect(rectOfBox(this.clip));
      const snapped = snapEdges(visible, this.aliased ? 1 : SAMPLES_ACROSS);
      this.add({ kind: 'fill', box: boxAround(snapped), rect: snapped, color });
      return;
    }
    this.paint(rect, (canvas) => {
      canvas.fillStyle = cssColor(color);
      canvas.fillRect(...rect.toArray());
    });
  }

  paint(bounds: Rect, painter: Painter): void {
    const box = intersectBoxes(boxAround(this.matrix.transformBounds(bounds)), this.clip);
    this.add({ kind: 'paint', box, matrix: this.matrix, painter });
  }

  drawViewport(content: ViewportContent, rect: Rect): void {
    if (!(rect.width > 0 && rect.height > 0)) return;
    const { matrix, clip, aliased, options } = this;
    const { transparency, limits } = options;
    const { x, y, width, height } = rect;
    const toDevice = Matrix.identity.translate(x, y).append(matrix);
    const frame = captureFrame(content, {
      width,
      height,
      toDevice,
      clip,
      multisampled: !aliased,
      transparency,
      limits,
      contentPainter: contentPainter(options),
    });
    if (frame) this.add({ kind: 'viewport', box: clip, frame });
  }

  group({ transform, clip, opacity = 1, mask, aliased }: Group, draw: () => void): void {
    const outer = [this.matrix, this.clip, this.aliased] as const;
    if (transform) this.matrix = transform.append(this.matrix);
    if (aliased) this.aliased = true;
    let drawClipped = draw;
    if (clip) {
      const bounds = this.matrix.transformBounds(clip);
      const upright = isUpright(this.matrix);
      this.clip = intersectBoxes(this.clip, boxAround(upright ? snapEdges(bounds) : bounds));
      if (!upright) drawClipped = () => this.layer(1, () => this.fillRectangle(WHITE, clip), draw);
    }
    if (opacity > 0 && hasPixels(this.clip) && Number.isFinite(1 / this.matrix.determinant)) {
      if (mask || opacity < 1) this.layer(Math.min(opacity, 1), mask, drawClipped);
      else drawClipped();
    }
    [this.matrix, this.clip, this.aliased] = outer;
  }

  subpicture(width: number, height: number, draw: Draw): Pixels {
    const recording = record({ ...this.options, width, height }, draw);
    const pixels = { width, height, data: new Uint8Array(4 * width * height) };
    this.subpictures.push({ recording, pixels });
    return pixels;
  }

  private layer(opacity: number, drawMask: Draw | undefined, draw: () => void): void {
    const steps = this.collect(draw);
    if (steps.length === 0) return;
    const [only] = steps;
    if (steps.length === 1 && !drawMask && only.kind === 'layer') {
      this.add({ ...only, opacity: only.opacity * opacity });
      return;
    }
    const outer = this.clip;
    const box = (this.clip = boxAroundAll(steps));
    const mask = drawMask && this.collect(() => drawMask(this));
    this.clip = outer;
    this.add({ kind: 'layer', box, steps, opacity, mask });
  }

  private collect(draw: () => void): Step[] {
    const outer = this.steps;
    const inner = (this.steps = []);
    draw();
    this.steps = outer;
    return inner;
  }

  private add(step: Step): void {
    if (hasPixels(step.box)) this.steps.push(step);
  }
}

/** Records what `draw` draws, on clear pixels. */
export function record(options: RecordOptions, draw: Draw): Recording {
  checkLimit(options.limits, 'pictureSide', Math.max(options.width, options.height));
  const recorder = new Recorder(options);
  draw(recorder);
  return new Recording(options.width, options.height, recorder.steps, recorder.subpictures);
}
