import type { Limits } from '../../diagnostics/index.js';
import { type Matrix, Size } from '../../math/index.js';
import { snapshotVersion } from '../../properties/changeable.js';
import type { ViewportContent } from '../../scene/visuals.js';
import { DrawList } from './draw-list.js';
import type { Frame, PixelBox } from './frame.js';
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
  readonly limits: Limits;
  /** Needed only by drawing and visual brushes. */
  readonly contentPainter?: ContentPainter;
}

interface Capture {
  readonly list: DrawList;
  readonly placement: Placement;
  readonly frame: Frame | undefined;
  readonly madeAt: number;
}

const lastCaptures = new WeakMap<ViewportContent, Capture>();

/** Sees each of a picture's viewports with its Frame, just captured, and returns the Frames to draw in its place. */
export type ViewportHook = (
  frame: Frame | undefined,
  viewport: ViewportContent,
  placement: Placement,
) => readonly Frame[];

/** What a viewport's latest Frame was made from. Its values hold until the next capture. */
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
 * The viewport as it is now, or undefined if it shows nothing. Only what changed since the last call
 * is worked out again, and an unchanged viewport gives the same Frame.
 */
export function captureFrame(viewport: ViewportContent, placement: Placement): Frame | undefined {
  const last = lastCaptures.get(viewport);
  const reusable =
    last && viewport.structureVersion <= last.madeAt && sameFields(last.placement.limits, placement.limits);
  const samePlace =
    reusable &&
    sameGeometry(last.placement, placement) &&
    last.placement.contentPainter?.key === placement.contentPainter?.key;
  if (
    samePlace &&
    viewport.version <= last.madeAt &&
    sameFields(last.placement.clip, placement.clip) &&
    last.placement.multisampled === placement.multisampled &&
    last.placement.transparency === placement.transparency
  ) {
    return last.frame;
  }
  // A list that an error leaves half updated must not be used again.
  lastCaptures.delete(viewport);
  const listAnew = () => new DrawList(viewport.children.items, placement.limits);
  let list = reusable ? last.list : listAnew();
  const listedAt = snapshotVersion();
  if (viewport.camera) list.tree.showView(viewport.camera, new Size(placement.width, placement.height));
  // Sorting by distance changes the order of the passes.
  if (viewport.structureVersion > listedAt) list = listAnew();
  const madeAt = snapshotVersion();
  const frame = list.frame(viewport, placement, !samePlace);
  lastCaptures.set(viewport, { list, placement, frame, madeAt });
  return frame;
}
