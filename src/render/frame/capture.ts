import type { Limits } from '../../diagnostics/index.js';
import { type Matrix, Size } from '../../math/index.js';
import { snapshotVersion } from '../../properties/changeable.js';
import { checkSceneSize } from '../../scene/scene-size.js';
import type { ViewportContent } from '../../scene/visuals.js';
import { Group, select } from './culling.js';
import { DrawList } from './draw-list.js';
import type { Frame, PixelBox } from './frame.js';
import type { Lighting } from './lighting.js';
import { frustumOf } from './projection.js';
import type { ContentPainter } from '../../paint/textures/mapping.js';

/** Where a viewport is in the picture, and how it is to be drawn. */
export interface Placement {
  /** The viewport's size in its own units. */
  readonly width: number;
  readonly height: number;
  /** From those units, with 0,0 at the viewport's top left, to device pixels. */
  readonly toDevice: Matrix;
  readonly clip: PixelBox;
  readonly multisampled: boolean;
  readonly transparency: Frame['transparency'];
  readonly lighting?: Lighting;
  readonly limits: Limits;
  /** If true, nothing is left out or simplified. Shadows need that, since they show what is off screen or small. */
  readonly isWhole?: boolean;
  /** Needed only by drawing and visual brushes. */
  readonly contentPainter?: ContentPainter;
}

interface Capture {
  readonly list: DrawList;
  readonly placement: Placement;
  readonly frame: Frame | undefined;
  readonly version: number;
}

const lastCaptures = new WeakMap<ViewportContent, Capture>();

/** Called with each of a picture's viewports and its new Frame. Returns the Frames to draw instead. */
export interface ViewportHook {
  (frame: Frame | undefined, viewport: ViewportContent, placement: Placement): readonly Frame[];
  /** A hook gets every model with its full mesh, unless it asks for just what an ordinary picture draws. */
  wantsDrawnOnly?: boolean;
}

/** The draw list behind a viewport's latest Frame. Its values are valid until the next capture. */
export function drawListOf(viewport: ViewportContent): DrawList {
  return (lastCaptures.get(viewport) as Capture).list;
}

function sameFields(first: object, second: object): boolean {
  const others = second as Record<string, unknown>;
  return first === second || Object.entries(first).every(([key, value]) => others[key] === value);
}

function sameGeometry(first: Placement, second: Placement): boolean {
  return (
    first.width === second.width && first.height === second.height && first.toDevice.equals(second.toDevice)
  );
}

/**
 * The viewport's current Frame, or undefined if it shows nothing. Only what changed since the last call is worked
 * out again, and an unchanged viewport gives the same Frame.
 */
export function captureFrame(viewport: ViewportContent, placement: Placement): Frame | undefined {
  const last = lastCaptures.get(viewport);
  const reusable =
    last && viewport.structureVersion <= last.version && sameFields(last.placement.limits, placement.limits);
  const samePlacement =
    reusable &&
    sameGeometry(last.placement, placement) &&
    sameFields(last.placement.clip, placement.clip) &&
    last.placement.isWhole === placement.isWhole &&
    last.placement.contentPainter?.key === placement.contentPainter?.key;
  if (
    samePlacement &&
    viewport.version <= last.version &&
    last.placement.multisampled === placement.multisampled &&
    last.placement.transparency === placement.transparency &&
    last.placement.lighting === placement.lighting
  ) {
    return last.frame;
  }
  // A list that an error leaves half updated must not be used again.
  lastCaptures.delete(viewport);
  const { camera, children } = viewport;
  const frustum = frustumOf(camera, placement);
  const listAfter = (current?: DrawList): DrawList => {
    if (!current) checkSceneSize(children.items, placement.limits, true);
    const scene = current?.selection.group ?? new Group(children.items);
    const view = camera?.getViewMatrix()?.elements;
    const selection = select(scene, view, frustum, current?.selection, last?.version ?? Infinity);
    return selection === current?.selection ? current : new DrawList(children.items, selection);
  };
  let list = listAfter(reusable ? last.list : undefined);
  const listVersion = snapshotVersion();
  if (camera) list.tree.showView(camera, new Size(placement.width, placement.height));
  // A visual that sorts its children by distance has just changed the tree's structure.
  if (viewport.structureVersion > listVersion) list = listAfter();
  const version = snapshotVersion();
  const frame = list.frame(viewport, placement, frustum, !samePlacement);
  lastCaptures.set(viewport, { list, placement, frame, version });
  return frame;
}
