import type { Limits } from '../../diagnostics/index.js';
import { type Matrix, Size } from '../../math/index.js';
import { snapshotVersion } from '../../properties/changeable.js';
import type { ViewportContent } from '../../scene/visuals.js';
import { DrawList } from './draw-list.js';
import type { Frame, PixelBox } from './frame.js';
import type { Lighting } from './lighting.js';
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
export type ViewportHook = (
  frame: Frame | undefined,
  viewport: ViewportContent,
  placement: Placement,
) => readonly Frame[];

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
    last.placement.contentPainter?.key === placement.contentPainter?.key;
  if (
    samePlacement &&
    viewport.version <= last.version &&
    sameFields(last.placement.clip, placement.clip) &&
    last.placement.multisampled === placement.multisampled &&
    last.placement.transparency === placement.transparency &&
    last.placement.lighting === placement.lighting
  ) {
    return last.frame;
  }
  // A list that an error leaves half updated must not be used again.
  lastCaptures.delete(viewport);
  const newList = () => new DrawList(viewport.children.items, placement.limits);
  let list = reusable ? last.list : newList();
  const listVersion = snapshotVersion();
  if (viewport.camera) list.tree.showView(viewport.camera, new Size(placement.width, placement.height));
  // A visual that sorts its children by distance has just changed the tree's structure.
  if (viewport.structureVersion > listVersion) list = newList();
  const version = snapshotVersion();
  const frame = list.frame(viewport, placement, !samePlacement);
  lastCaptures.set(viewport, { list, placement, frame, version });
  return frame;
}
