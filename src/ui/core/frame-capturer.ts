import { checkLimit, type Limits } from '../../diagnostics/limits.js';
import type { ViewportCapturer, ViewportPlace } from '../../paint/painter/recorder.js';
import { captureFrame, type ViewportHook } from '../../render/frame/capture.js';
import type { Frame } from '../../render/frame/frame.js';
import type { Lighting } from '../../render/frame/lighting.js';
import { MATRIX_SIZE } from '../../render/frame/layout.js';
import { checkSceneSize } from '../../scene/scene-size.js';
import type { ViewportContent } from '../../scene/visuals.js';
import type { UIElement } from './ui-element.js';
import { Viewport3D } from './viewport-3d.js';

/** Captures a Frame for each viewport of one picture, and counts their models together against the limit. */
export class FrameCapturer implements ViewportCapturer {
  private models = 0;

  constructor(
    private readonly transparency: Frame['transparency'],
    private readonly lighting: Lighting | undefined,
    private readonly limits: Limits,
    /** Not called for the viewports inside brushes. */
    private readonly onViewport?: ViewportHook,
  ) {}

  get key(): string {
    return JSON.stringify([this.transparency, this.lighting]);
  }

  capture(viewport: ViewportContent, place: ViewportPlace, isInBrush: boolean): readonly Frame[] {
    const { transparency, lighting, limits, onViewport } = this;
    const isWhole = lighting?.castShadows === true || (!!onViewport && !onViewport.wantsDrawnOnly);
    const placement = { ...place, transparency, lighting, limits, isWhole };
    const frame = captureFrame(viewport, placement);
    checkLimit(limits, 'models', (this.models += (frame?.matrices.length ?? 0) / MATRIX_SIZE));
    if (onViewport && !isInBrush) return onViewport(frame, viewport, placement);
    return frame ? [frame] : [];
  }
}

function shownViewports(element: UIElement): Viewport3D[] {
  if (element.visibility !== 'Visible') return [];
  return element instanceof Viewport3D ? [element] : element.visualChildren.flatMap(shownViewports);
}

/** Refuses viewports that together exceed the limits, before any is captured. The limit on lights is for each viewport. */
export function checkViewportsTogether(root: UIElement, limits: Limits): void {
  const viewports = shownViewports(root);
  if (viewports.length < 2) return;
  const visuals = viewports.flatMap(({ children }) => children.items);
  checkSceneSize(visuals, { ...limits, lights: Infinity });
}
