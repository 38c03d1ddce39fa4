import { checkLimit, type Limits } from '../../diagnostics/limits.js';
import { Matrix, Rect } from '../../math/index.js';
import type { PixelBox, Pixels, Rgba } from '../pixels.js';
import { captureFrame, type ViewportHook } from '../../render/frame/capture.js';
import type { Frame } from '../../render/frame/frame.js';
import { MATRIX_SIZE } from '../../render/frame/layout.js';
import type { ViewportContent } from '../../scene/visuals.js';
import { contentPainter } from '../canvas/content-painter.js';
import { brushDepth } from '../canvas/nesting.js';
import { type Draw, DrawingContext, type Group, type Painter } from './drawing-context.js';
import {
  boxAround,
  boxAroundAll,
  cornersOf,
  fringesOf,
  hasPixels,
  intersectBoxes,
  isUpright,
  rectOfBox,
  snapEdges,
} from './pixel-box.js';
import { Recording, type Subpicture } from './recording.js';
import type { Step } from './steps.js';
import { tallied, tallyModels } from './tally.js';

export interface RecordOptions {
  /** In device pixels. */
  readonly width: number;
  readonly height: number;
  readonly scale: number;
  readonly aliased: boolean;
  readonly transparency: Frame['transparency'];
  readonly limits: Limits;
  readonly onViewport?: ViewportHook;
}

/** WPF smooths 2D edges with a grid of this many samples each way. */
const SAMPLES_ACROSS = 8;
const WHITE: Rgba = [1, 1, 1, 1];

/** What each owner drew, for as long as nothing 2D changes. */
export type Memory = Map<object, { readonly steps: Step[]; readonly subpictures: Subpicture[] }>;

/** The state to go back to after a group, and what that group needs a layer for. */
interface OpenGroup {
  readonly outer: readonly [matrix: Matrix, clip: Rect, aliased: boolean];
  readonly firstStep: number;
  readonly opacity: number;
  readonly masks: readonly Draw[];
  readonly letters: Draw | undefined;
}

class Recorder extends DrawingContext {
  matrix = Matrix.identity;
  readonly steps: Step[] = [];
  readonly subpictures: Subpicture[] = [];
  private clipRect: Rect;
  private aliased: boolean;

  private readonly open: OpenGroup[] = [];
  private viewports = 0;

  constructor(
    private readonly options: RecordOptions,
    private readonly memory?: Memory,
  ) {
    super();
    this.clipRect = new Rect(0, 0, options.width, options.height);
    this.aliased = options.aliased;
  }

  get clip(): PixelBox {
    return boxAround(this.clipRect);
  }

  get scale(): number {
    return this.options.scale;
  }

  get limits(): Limits {
    return this.options.limits;
  }

  private get samples(): number {
    return this.aliased ? 1 : SAMPLES_ACROSS;
  }

  fillRectangle(color: Rgba, rect: Rect, hole = Rect.empty): void {
    if (color[3] === 0) return;
    const { matrix, samples } = this;
    const visible = (part: Rect) => matrix.transformBounds(part).intersect(this.clipRect);
    if (isUpright(matrix)) {
      const [outer, inner] = [rect, hole].map((part) => snapEdges(visible(part), samples));
      this.add({ kind: 'fill', box: boxAround(outer), rect: outer, hole: inner, color });
    } else {
      const polygons = [rect, hole].filter(({ isEmpty }) => !isEmpty).map((part) => cornersOf(part, matrix));
      this.add({ kind: 'polygons', box: boxAround(visible(rect)), polygons, samples, color });
    }
  }

  paint(bounds: Rect, painter: Painter): void {
    const box = intersectBoxes(boxAround(this.matrix.transformBounds(bounds)), this.clip);
    this.add({
      kind: 'paint',
      box,
      clip: rectOfBox(box).intersect(this.clipRect),
      matrix: this.matrix,
      painter,
    });
  }

  drawViewport(content: ViewportContent, rect: Rect): void {
    if (!(rect.width > 0 && rect.height > 0)) return;
    this.viewports++;
    const { matrix, clip, aliased, options } = this;
    const { transparency, limits } = options;
    const { x, y, width, height } = rect;
    const toDevice = Matrix.identity.translate(x, y).append(matrix);
    const placement = {
      width,
      height,
      toDevice,
      clip,
      multisampled: !aliased,
      transparency,
      limits,
      contentPainter: contentPainter(options),
    };
    const captured = captureFrame(content, placement);
    tallyModels(limits, (captured?.matrices.length ?? 0) / MATRIX_SIZE);
    const hook = brushDepth() === 0 ? options.onViewport : undefined;
    for (const frame of hook?.(captured, content, placement) ?? [captured])
      if (frame) this.add({ kind: 'viewport', box: clip, frame, fringes: fringesOf(this.clipRect) });
  }

  push({ transform, clip, opacity = 1, mask, letters, aliased }: Group): boolean {
    const masks = mask ? [mask] : [];
    this.open.push({
      outer: [this.matrix, this.clipRect, this.aliased],
      firstStep: this.steps.length,
      opacity,
      masks,
      letters,
    });
    if (transform) this.matrix = transform.append(this.matrix);
    if (aliased) this.aliased = true;
    if (clip) {
      const bounds = this.matrix.transformBounds(clip);
      const needsMask = !isUpright(this.matrix);
      this.clipRect = this.clipRect.intersect(
        needsMask ? rectOfBox(boxAround(bounds)) : snapEdges(bounds, this.samples),
      );
      if (needsMask) masks.push(() => this.fillRectangle(WHITE, clip));
    }
    return opacity > 0 && hasPixels(this.clip) && Number.isFinite(1 / this.matrix.determinant);
  }

  pop(): void {
    const [{ outer, firstStep, opacity, masks, letters }] = this.open.splice(-1);
    if (letters) this.makeLayer(firstStep, 1, letters, true);
    for (const mask of masks) this.makeLayer(firstStep, 1, mask);
    if (opacity < 1) this.makeLayer(firstStep, opacity);
    [this.matrix, this.clipRect, this.aliased] = outer;
  }

  override drawOnce(owner: object, draw: () => void): void {
    // Within a brush, the same owner is drawn at another place.
    const memory = brushDepth() === 0 ? this.memory : undefined;
    const known = memory?.get(owner);
    if (known) {
      for (const step of known.steps) this.steps.push(step);
      this.subpictures.push(...known.subpictures);
      return;
    }
    const [firstStep, firstSubpicture, viewports] = [
      this.steps.length,
      this.subpictures.length,
      this.viewports,
    ];
    draw();
    if (this.viewports === viewports)
      memory?.set(owner, {
        steps: this.steps.slice(firstStep),
        subpictures: this.subpictures.slice(firstSubpicture),
      });
  }

  subpicture(width: number, height: number, draw: Draw): Pixels {
    const recording = record({ ...this.options, width, height }, draw);
    const pixels = { width, height, data: new Uint8Array(4 * width * height) };
    this.subpictures.push({ recording, pixels });
    return pixels;
  }

  /** Turns the steps from `firstStep` on into one. */
  private makeLayer(firstStep: number, opacity: number, drawMask?: Draw, isText = false): void {
    const steps = this.steps.splice(firstStep);
    if (steps.length === 0) return;
    const [only] = steps;
    if (steps.length === 1 && !drawMask && only.kind === 'layer' && !only.isText) {
      this.add({ ...only, opacity: only.opacity * opacity });
      return;
    }
    const box = boxAroundAll(steps);
    this.clipRect = rectOfBox(box);
    // The layers around it are at least as large, and all are held while it is drawn.
    const around = this.open.filter((group) => group.opacity < 1 || group.masks.length > 0).length;
    checkLimit(this.limits, 'pixels', (around + 1) * this.clipRect.width * this.clipRect.height);
    drawMask?.(this);
    const mask = drawMask && this.steps.splice(firstStep);
    this.add({ kind: 'layer', box, steps, opacity, mask, isText });
  }

  private add(step: Step): void {
    if (hasPixels(step.box)) this.steps.push(step);
  }
}

/** Records what `draw` draws, on clear pixels. */
export function record(options: RecordOptions, draw: Draw, memory?: Memory): Recording {
  checkLimit(options.limits, 'pictureSide', Math.max(options.width, options.height));
  const recorder = new Recorder(options, memory);
  tallied(options.limits, options.width * options.height, () => draw(recorder));
  return new Recording(options.width, options.height, recorder.steps, recorder.subpictures);
}
