import { toDegrees, toRadians } from '../math/scalars.js';
import type { DrawOptions } from '../pipeline/draw-options.js';
import { STUDIO_OPTIONS } from '../pipeline/options.js';
import type { Renderable } from '../pipeline/renderable.js';
import { resolveSource } from '../pipeline/source.js';
import { snapshotVersion } from '../properties/changeable.js';
import { type Camera, OrthographicCamera, PerspectiveCamera } from '../scene/index.js';
import type { Studio, StudioOptions } from '../studio/studio.js';

/** The studio options that place the camera. A change to any other leaves a moved camera where it is. */
const CAMERA_OPTIONS = ['view', 'up', 'orthographic', 'margin', 'camera'];

/** React passes a new array in each render, so arrays are compared by their items. */
const isSame = (a: unknown, b: unknown) => a === b || (Array.isArray(a) && String(a) === String(b));

/** Multiplies the width of what a camera sees. */
function widen(camera: Camera, factor: number): void {
  if (camera instanceof OrthographicCamera) camera.width *= factor;
  else if (camera instanceof PerspectiveCamera)
    camera.fieldOfView = 2 * toDegrees(Math.atan(factor * Math.tan(toRadians(camera.fieldOfView) / 2)));
}

/**
 * Keeps a studio around a page's 3D content. The camera stays still while the content moves. It is fitted again
 * when the aspect ratio changes or content is added or removed, unless the user or a script has moved it.
 */
export class LiveStudio {
  private current: { studio: Studio; options: DrawOptions; aspectRatio: number; at: number } | undefined;
  /** The aspect ratio at which the camera was last moved, if it has been. */
  private movedAtAspectRatio: number | undefined;

  constructor(private readonly source: Renderable) {}

  /** Returns the studio for the next picture. */
  update(options: DrawOptions & { width: number; height: number }): Studio {
    const { current } = this;
    const aspectRatio = options.width / options.height;
    const changed = (Object.keys(STUDIO_OPTIONS) as (keyof StudioOptions)[]).filter(
      (name) => !isSame(options[name], current?.options[name]),
    );
    const camera = current?.studio.camera;
    if (camera && camera.version > current.at) this.movedAtAspectRatio = current.aspectRatio;
    if (changed.some((name) => CAMERA_OPTIONS.includes(name))) this.movedAtAspectRatio = undefined;
    const movedAt = this.movedAtAspectRatio;
    const isFitted =
      current?.aspectRatio === aspectRatio && current.studio.subject.structureVersion <= current.at;
    const isUsable = current && changed.length === 0 && (isFitted || movedAt !== undefined);
    const studio = isUsable
      ? current.studio
      : (resolveSource(this.source, { ...options, duration: Infinity }).root as Studio);
    if (camera && movedAt !== undefined) {
      // A camera's field of view is horizontal, so a wider picture would lose the top and bottom of the content.
      const factor = Math.max(aspectRatio, movedAt) / Math.max(current.aspectRatio, movedAt);
      if (factor !== 1) widen(camera, factor);
      studio.camera = camera;
    }
    this.current = { studio, options, aspectRatio, at: snapshotVersion() };
    return studio;
  }
}
