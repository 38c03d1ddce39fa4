import type { SourceLocation } from '../../diagnostics/index.js';
import { checkLimit, checkMemory, type Limits } from '../../diagnostics/limits.js';
import { Matrix, Rect } from '../../math/index.js';
import type { DependencyObject } from '../../properties/index.js';
import type { PixelBox, Rgba } from '../pixels.js';
import type { ContentPainter } from '../textures/mapping.js';
import type { DisplayList, Painter, Step } from './display-list.js';
import { type Draw, type Drawable, DrawingContext, type Group } from './drawing-context.js';
import {
  boxAround,
  boxAroundAll,
  cornersOf,
  hasPixels,
  intersectBoxes,
  isAxisAligned,
  partialEdgesOf,
  rectOfBox,
  snapEdges,
} from './pixel-box.js';

/** Where a viewport lies in the picture that is being recorded. */
export interface ViewportPlace {
  /** The viewport's size in its own units. */
  readonly width: number;
  readonly height: number;
  /** From those units, with 0,0 at the viewport's top left, to device pixels. */
  readonly toDevice: Matrix;
  readonly clip: PixelBox;
  readonly multisampled: boolean;
  readonly contentPainter: ContentPainter;
}

/** Takes snapshots of 3D views for the recorder, which knows nothing about 3D. */
export interface ViewportCapturer {
  /** Differs between capturers that would draw the same viewport differently. */
  readonly key: string;
  /** Returns the content of each step that is to draw the viewport as it is now. */
  capture(viewport: object, place: ViewportPlace, isInBrush: boolean): readonly unknown[];
}

/** The settings of one picture. */
export interface RecorderOptions {
  /** In device pixels. */
  readonly width: number;
  readonly height: number;
  readonly aliased: boolean;
  readonly limits: Limits;
  readonly viewports: ViewportCapturer;
}

/** The steps that each element made. The caller keeps the cache for as long as nothing in 2D changes. */
export type StepCache = Map<object, readonly Step[]>;

/** Records what `draw` draws on a transparent picture. */
export function record(options: RecorderOptions, draw: Draw, cache?: StepCache): DisplayList {
  return new Recorder(options, new RecordingState(), cache).record(draw);
}

/**
 * Brushes can show the element that they paint, and can share drawings so that the work multiplies at each level.
 * A picture's recorder shares this state with the recorders of all its brushes, so as to stop both.
 */
class RecordingState {
  readonly beingDrawn = new Set<DependencyObject>();
  depth = 0;
  /** The drawings and elements drawn so far inside the outermost brush. */
  drawings = 0;
  /** The pixels of all the brushes' tiles and textures so far. */
  pixels = 0;
  /** The viewports recorded so far, inside brushes and outside them. */
  viewports = 0;
  readonly patterns = new Set<object>();
  patternBytes = 0;
}

/** WPF anti-aliases 2D edges with a grid of this many samples along each side of a pixel. */
const SAMPLES_ACROSS = 8;
/** A pattern is held here, and twice by the canvas. */
const BYTES_PER_PATTERN_PIXEL = 12;
const WHITE: Rgba = [1, 1, 1, 1];

/** A group that has been pushed and not yet popped. */
interface OpenGroup {
  /** The state that `pop` restores. */
  readonly outer: readonly [matrix: Matrix, clip: Rect, aliased: boolean, nearestNeighbor: boolean];
  readonly firstStep: number;
  readonly opacity: number;
  readonly masks: readonly Draw[];
  readonly textMask: Draw | undefined;
}

class Recorder extends DrawingContext {
  matrix = Matrix.identity;
  private clipRect: Rect;
  private aliased: boolean;
  private readonly steps: Step[] = [];
  private readonly open: OpenGroup[] = [];

  constructor(
    private readonly options: RecorderOptions,
    private readonly state: RecordingState,
    private readonly cache?: StepCache,
  ) {
    super();
    this.clipRect = new Rect(0, 0, options.width, options.height);
    this.aliased = options.aliased;
  }

  get clip(): PixelBox {
    return boxAround(this.clipRect);
  }

  get limits(): Limits {
    return this.options.limits;
  }

  private get samples(): number {
    return this.aliased ? 1 : SAMPLES_ACROSS;
  }

  record(draw: Draw): DisplayList {
    const { width, height } = this.options;
    checkLimit(this.limits, 'pictureSide', Math.max(width, height));
    const viewportsBefore = this.state.viewports;
    draw(this);
    const { steps, limits, state } = this;
    const { patternBytes } = state;
    return { width, height, steps, hasViewports: state.viewports > viewportsBefore, patternBytes, limits };
  }

  fillRectangle(color: Rgba, rect: Rect, hole = Rect.empty): void {
    if (color[3] === 0) return;
    const { matrix, samples } = this;
    const visible = (part: Rect) => matrix.transformBounds(part).intersect(this.clipRect);
    if (isAxisAligned(matrix)) {
      const [outer, inner] = [rect, hole].map((part) => snapEdges(visible(part), samples));
      this.add({ kind: 'fill', box: boxAround(outer), rect: outer, hole: inner, color });
    } else {
      const polygons = [rect, hole].filter(({ isEmpty }) => !isEmpty).map((part) => cornersOf(part, matrix));
      this.add({ kind: 'polygons', box: boxAround(visible(rect)), polygons, samples, color });
    }
  }

  paint(bounds: Rect, painter: Painter, tile?: DisplayList): void {
    const { matrix } = this;
    const box = intersectBoxes(boxAround(matrix.transformBounds(bounds)), this.clip);
    this.add({ kind: 'canvas', box, clip: rectOfBox(box).intersect(this.clipRect), matrix, painter, tile });
  }

  drawViewport(viewport: object, { x, y, width, height }: Rect): void {
    if (!(width > 0 && height > 0)) return;
    this.state.viewports++;
    const { clip, aliased } = this;
    const toDevice = Matrix.identity.translate(x, y).append(this.matrix);
    const place = {
      width,
      height,
      toDevice,
      clip,
      multisampled: !aliased,
      contentPainter: this.contentPainter(),
    };
    for (const content of this.options.viewports.capture(viewport, place, this.state.depth > 0))
      this.add({ kind: 'viewport', box: clip, content, partialEdges: partialEdgesOf(this.clipRect) });
  }

  push({ transform, clip, opacity = 1, mask, textMask, aliased, nearestNeighbor }: Group): boolean {
    const masks = mask ? [mask] : [];
    const outer = [this.matrix, this.clipRect, this.aliased, this.nearestNeighbor] as const;
    this.open.push({ outer, firstStep: this.steps.length, opacity, masks, textMask });
    if (transform) this.matrix = transform.append(this.matrix);
    if (aliased) this.aliased = true;
    if (nearestNeighbor !== undefined) this.nearestNeighbor = nearestNeighbor;
    if (clip) {
      const bounds = this.matrix.transformBounds(clip);
      const needsMask = !isAxisAligned(this.matrix);
      this.clipRect = this.clipRect.intersect(
        needsMask ? rectOfBox(boxAround(bounds)) : snapEdges(bounds, this.samples),
      );
      if (needsMask) masks.push(() => this.fillRectangle(WHITE, clip));
    }
    return opacity > 0 && hasPixels(this.clip) && Number.isFinite(1 / this.matrix.determinant);
  }

  pop(): void {
    const [{ outer, firstStep, opacity, masks, textMask }] = this.open.splice(-1);
    if (textMask) this.makeLayer(firstStep, 1, textMask, true);
    for (const mask of masks) this.makeLayer(firstStep, 1, mask);
    if (opacity < 1) this.makeLayer(firstStep, opacity);
    [this.matrix, this.clipRect, this.aliased, this.nearestNeighbor] = outer;
  }

  override drawCached(owner: object, draw: () => void): void {
    // A brush draws the same element at another place, so the cached steps would be wrong there.
    const cache = this.state.depth === 0 ? this.cache : undefined;
    const cached = cache?.get(owner);
    if (cached) {
      for (const step of cached) this.steps.push(step);
      return;
    }
    const [firstStep, viewportsBefore] = [this.steps.length, this.state.viewports];
    draw();
    if (this.state.viewports === viewportsBefore) cache?.set(owner, this.steps.slice(firstStep));
  }

  override drawUnlessRecursive(content: DependencyObject, draw: () => void): void {
    const { beingDrawn, depth } = this.state;
    if (beingDrawn.has(content)) return;
    if (depth > 0) this.countDrawings(1, content.location);
    beingDrawn.add(content);
    draw();
    beingDrawn.delete(content);
  }

  override drawNested(content: Drawable): void {
    const { state } = this;
    if (state.beingDrawn.has(content)) return;
    checkLimit(this.limits, 'brushDepth', state.depth + 1, content.location);
    if (state.depth++ === 0) state.drawings = 0;
    content.record(this);
    state.depth--;
  }

  override countDrawings(count: number, location: SourceLocation | undefined): void {
    checkLimit(this.limits, 'drawings', (this.state.drawings += count), location);
  }

  override countPattern(pattern: { readonly width: number; readonly height: number }): void {
    const { state } = this;
    if (state.patterns.has(pattern)) return;
    state.patterns.add(pattern);
    checkMemory(
      this.limits,
      (state.patternBytes += BYTES_PER_PATTERN_PIXEL * pattern.width * pattern.height),
    );
  }

  override recordPicture(
    width: number,
    height: number,
    draw: Draw,
    aliased = this.options.aliased,
  ): DisplayList {
    checkLimit(this.limits, 'pixels', (this.state.pixels += width * height));
    return new Recorder({ ...this.options, width, height, aliased }, this.state).record(draw);
  }

  private contentPainter(): ContentPainter {
    const { state, options } = this;
    return {
      // The depth is part of the key because a brush that shows itself loses more content further down.
      key: `${options.viewports.key},${state.depth}`,
      isBeingDrawn: (content) => state.beingDrawn.has(content),
      record: (content, transform, width, height) => {
        const draw: Draw = (context) =>
          context.group({ transform }, () => context.drawNested(content as Drawable));
        return this.recordPicture(width, height, draw, false);
      },
    };
  }

  /** Replaces the steps from `firstStep` on by one layer step that holds them. */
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
    // The enclosing layers are at least as large, and all stay in memory while this layer is drawn.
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
