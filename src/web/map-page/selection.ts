import { cardOf } from '../../geo/explore/card.js';
import type { MapExplorer } from '../../geo/explore/explorer.js';
import type { FeatureSolid } from '../../geo/map/solid-layers.js';
import type { SolidMap } from '../../geo/map/solid-map.js';
import { Point } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { viewRectMatrix } from '../../scene/viewport-matrix.js';
import type { Grid } from '../../ui/core/index.js';
import { boxInPicture } from '../../ui/input/positions.js';
import { announce, byId, withText } from './dom.js';
import { outlineOf } from './highlight.js';

/** The distances from the card to what it describes and to the edges of the map, in pixels. */
const [GAP, EDGE] = [16, 8];
/** A pointer picks a marker from this many pixels away, and may move as far during a click or a tap. */
const [MOUSE_REACH, FINGER_REACH] = [4, 12];

/**
 * Highlights one feature and shows its card. That is the feature under the mouse, or else the feature that a click, a
 * tap or a search has pinned.
 */
export class Selection {
  private readonly card = byId('details');
  private pinned: FeatureSolid | undefined;
  private shown: FeatureSolid | undefined;
  /** Where the mouse rests on the map. */
  private mouse: Point | undefined;
  /** The pointers that are down, and where the first went down for as long as the gesture may still be a tap. */
  private readonly pressed = new Set<number>();
  private tapStart: Point | undefined;

  constructor(
    private readonly view: HTMLElement,
    private readonly map: SolidMap,
    private readonly explorer: MapExplorer,
  ) {
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
      view.addEventListener(type, (event) => this.onPointer(event), { capture: true });
    view.addEventListener('pointerleave', () => {
      this.mouse = undefined;
      this.update();
    });
    view.addEventListener(
      'keydown',
      ({ key }) => this.pinned && this.pin(key === 'Escape' ? undefined : this.pinned),
      { capture: true },
    );
  }

  /** Keeps a feature's card open, and follows the feature until the mouse moves. */
  pin(solid: FeatureSolid | undefined): void {
    const isNew = solid !== this.pinned;
    this.pinned = solid;
    this.mouse = undefined;
    this.update();
    if (!solid || !isNew) return;
    const { name, rows } = cardOf(solid);
    announce([name, ...rows.map((row) => row.join(' '))].join(', '));
  }

  /** Brings the highlight and the card up to date with the pointer and the camera. */
  update(): void {
    const { explorer, card, mouse } = this;
    const { viewport } = this.map;
    const { x, y } = boxInPicture(viewport);
    const toPage = viewRectMatrix(viewport.camera, viewport.viewRect)?.translate([x, y, 0]);
    const hovered = mouse && this.pick(mouse, MOUSE_REACH);
    const solid = toPage && (hovered ?? this.pinned);
    const outline = solid ? outlineOf(solid, explorer, toPage) : '';
    for (const path of byId('highlight').children) path.setAttribute('d', outline);
    if (solid && solid !== this.shown) this.fillCard(solid);
    this.shown = solid;
    const at = solid && (hovered ? mouse : toPage.transform(explorer.anchorOf(solid.owner, solid.row)));
    const { clientWidth: width, clientHeight: height } = this.view;
    card.hidden = !at || !outline || at.x < 0 || at.x > width || at.y < 0 || at.y > height;
    if (!at || card.hidden) return;
    // A pinned area's card goes below the area, as far as there is room.
    const box =
      !hovered && solid.footprint.kind === 'area'
        ? (byId('highlight').firstChild as SVGPathElement).getBBox()
        : undefined;
    const below = box
      ? Math.min(box.y + box.height - GAP / 2, height - EDGE - GAP - card.offsetHeight)
      : at.y;
    const place = (start: number, length: number, room: number) =>
      `${clamp(start + GAP + length > room - EDGE ? start - GAP - length : start + GAP, EDGE, Math.max(EDGE, room - EDGE - length))}px`;
    Object.assign(card.style, {
      left: place(at.x, card.offsetWidth, width),
      top: place(Math.max(at.y, below), card.offsetHeight, height),
    });
  }

  private fillCard(solid: FeatureSolid): void {
    const { name, rows } = cardOf(solid);
    const list = document.createElement('dl');
    for (const [column, text] of rows) list.append(withText('dt', column), withText('dd', text));
    const caption =
      this.map.parts.layers.length > 1 ? [withText('small', solid.owner.layer.caption ?? '')] : [];
    this.card.replaceChildren(withText('strong', name), ...caption, list);
  }

  /** The solid at a point of the page's map, unless the title or the legend is in front. */
  private pick(at: Point, reach: number): FeatureSolid | undefined {
    const { viewport, root } = this.map;
    const captions = (root as Grid).children.items
      .filter((child) => child !== viewport)
      .flatMap((child) => child.visualChildren);
    if (captions.some((caption) => boxInPicture(caption).contains(at))) return undefined;
    const { x, y } = boxInPicture(viewport);
    return this.explorer.pick(new Point(at.x - x, at.y - y), reach);
  }

  private onPointer({ type, clientX, clientY, pointerId, pointerType, buttons }: PointerEvent): void {
    const { left, top } = this.view.getBoundingClientRect();
    const at = new Point(clientX - left, clientY - top);
    const reach = pointerType === 'touch' ? FINGER_REACH : MOUSE_REACH;
    if (type === 'pointerdown') this.tapStart = this.pressed.add(pointerId).size === 1 ? at : undefined;
    else if (type === 'pointercancel' || (this.tapStart && at.subtract(this.tapStart).length > reach))
      this.tapStart = undefined;
    if (type === 'pointerup' || type === 'pointercancel') this.pressed.delete(pointerId);
    if (type === 'pointerup' && this.tapStart) {
      this.tapStart = undefined;
      this.pin(this.pick(at, reach));
    } else if (type === 'pointermove') {
      this.mouse = pointerType !== 'touch' && buttons === 0 ? at : undefined;
      this.update();
    }
  }
}
