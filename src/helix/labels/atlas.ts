// Packs the labels that a picture shows into a few large textures. The layout depends only on the list of sprites, so
// a picture never depends on the pictures before it.
import { Matrix } from '../../math/index.js';
import { createPixels, type PixelBox, type Pixels, type Texture } from '../../paint/pixels.js';
import type { Atlas, Sprite, Textured } from '../../paint/textures/mapping.js';
import type { Texels } from './glyphs.js';

/** Something that can paint itself at any size. */
export interface SpriteSource {
  /** Paints onto the transparent texels in `box`, and may repeat its edges over the GUTTER around them. */
  paint(page: Pixels & Texels, box: PixelBox, scaleX: number): void;
}

/** A source at the size, in texels, that one of its uses needs. */
export class AtlasSprite implements Sprite {
  constructor(
    readonly source: SpriteSource,
    /** Rises whenever the source would paint differently. */
    readonly version: number,
    readonly width: number,
    readonly height: number,
    /** The texels for each of the source's units of width, before `width` was rounded. */
    readonly scaleX: number,
  ) {}

  createAtlas(): Atlas {
    return new ShelfAtlas();
  }

  equals(other: AtlasSprite | undefined): boolean {
    return (
      this.source === other?.source &&
      this.version === other.version &&
      this.width === other.width &&
      this.height === other.height &&
      this.scaleX === other.scaleX
    );
  }

  scaled(factor: number): AtlasSprite {
    const [width, height] = [this.width, this.height].map((side) => Math.ceil(side * factor));
    return new AtlasSprite(this.source, this.version, width, height, this.scaleX * factor);
  }
}

/** The texels around each sprite. A pixel on a label's edge samples a little beyond the label. */
export const GUTTER = 2;
/** The side of a page, unless a sprite needs more. */
const PAGE_SIDE = 1024;
/** If the sprites have more texels than this in all, their resolution is halved until they fit. */
const MAX_TEXELS = 32 << 20;

interface Slot extends PixelBox {
  readonly sprite: AtlasSprite;
}

interface Page {
  width: number;
  height: number;
  readonly slots: Slot[];
  texture?: Texture;
}

/** The row of a page that is being filled from left to right. */
interface Shelf {
  readonly page: Page;
  readonly top: number;
  used: number;
}

/** Puts sprites of like height side by side on shelves. A page is painted again only if its sprites have changed. */
class ShelfAtlas implements Atlas {
  private pages: Page[] = [];

  pack(given: readonly Sprite[]): Textured[] {
    const previous = this.pages;
    const shelves = new Map<number, Shelf>();
    // The items of a group that have the same text share a source, and so a slot if their sizes agree.
    const latest = new Map<SpriteSource, readonly [Page, Slot]>();
    this.pages = [];
    const places = withinBudget(given as readonly AtlasSprite[]).map((sprite) => {
      let place = latest.get(sprite.source);
      if (!place?.[1].sprite.equals(sprite)) latest.set(sprite.source, (place = this.place(sprite, shelves)));
      return place;
    });
    for (const [index, page] of this.pages.entries()) {
      const old = previous.at(index);
      const isSame =
        old?.slots.length === page.slots.length &&
        page.slots.every(
          ({ sprite, top }, i) => sprite.equals(old.slots[i].sprite) && top === old.slots[i].top,
        );
      page.texture = isSame ? old.texture : paintPage(page);
    }
    return places.map(([page, slot]) => texturedBy(page, slot));
  }

  private place(sprite: AtlasSprite, shelves: Map<number, Shelf>): [Page, Slot] {
    const [width, height] = [sprite.width + 2 * GUTTER, sprite.height + 2 * GUTTER];
    let shelf = shelves.get(height);
    if (!shelf || shelf.used + width > PAGE_SIDE) {
      let page = this.pages.at(-1);
      // A sprite that is wider than a page would leave most of a shared page empty.
      if (!page || page.height + height > PAGE_SIDE || Math.max(width, page.width) > PAGE_SIDE)
        this.pages.push((page = { width: 0, height: 0, slots: [] }));
      shelves.set(height, (shelf = { page, top: page.height, used: 0 }));
      page.height += height;
    }
    const { page } = shelf;
    const [left, top] = [shelf.used + GUTTER, shelf.top + GUTTER];
    const slot = { sprite, left, top, right: left + sprite.width, bottom: top + sprite.height };
    page.slots.push(slot);
    page.width = Math.max(page.width, (shelf.used += width));
    return [page, slot];
  }
}

function withinBudget(sprites: readonly AtlasSprite[]): readonly AtlasSprite[] {
  const texels = sprites.reduce((sum, { width, height }) => sum + width * height, 0);
  const halvings = Math.ceil(Math.log2(texels / MAX_TEXELS) / 2);
  return halvings > 0 ? sprites.map((sprite) => sprite.scaled(2 ** -halvings)) : sprites;
}

function paintPage({ width, height, slots }: Page): Texture {
  const pixels = createPixels({ width, height });
  const page = { ...pixels, words: new Int32Array(pixels.data.buffer) };
  for (const slot of slots) slot.sprite.source.paint(page, slot, slot.sprite.scaleX);
  return { ...pixels, wrapU: 'clamp', wrapV: 'clamp', mipmapped: false };
}

function texturedBy({ width, height, texture }: Page, { left, top, right, bottom }: Slot): Textured {
  // A label that is seen nearly edge-on samples far beyond its edges, and must not show its neighbours.
  const reach = GUTTER - 0.5;
  return {
    texture: texture as Texture,
    mapping: new Matrix((right - left) / width, 0, 0, (bottom - top) / height, left / width, top / height),
    cut: [(left - reach) / width, (top - reach) / height, (right + reach) / width, (bottom + reach) / height],
  };
}
