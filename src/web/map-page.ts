// The script of the page that `viewport3d map -o map.html` writes.
import { featureName, isMissing, textOf } from '../geo/layers/columns.js';
import type { MapFeature } from '../geo/layers/layer.js';
import { buildMap, type SolidMap } from '../geo/map/solid-map.js';
import type { PageData } from '../geo/write/html.js';
import { Point } from '../math/index.js';
import { nearestHit } from '../scene/hit-testing/index.js';
import type { UIElement } from '../ui/core/ui-element.js';
import { raysAt } from '../ui/core/viewport-picking.js';
import { loadImage, type Viewport3DElement } from './index.js';

/** The distance from the pointer to the box of details, in pixels. */
const GAP = 14;

function withText(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function detailsOf(feature: MapFeature): HTMLElement[] {
  const name = featureName(feature);
  const list = document.createElement('dl');
  for (const [column, cell] of Object.entries(feature.properties ?? {})) {
    if (textOf(cell) !== name)
      list.append(withText('dt', column), withText('dd', isMissing(cell) ? 'no value' : textOf(cell)));
  }
  return [withText('strong', name), list];
}

function showDetailsOnHover(view: Viewport3DElement, map: SolidMap, details: HTMLElement): void {
  const follow = ({ clientX: x, clientY: y, buttons, type }: PointerEvent) => {
    const isDragging = type === 'pointermove' && buttons !== 0;
    const ray = isDragging ? undefined : raysAt(map.root as UIElement, new Point(x, y)).at(0)?.ray;
    const feature = ray && map.featureOf(nearestHit(map.viewport, ray));
    details.hidden = !feature;
    if (!feature) return;
    details.replaceChildren(...detailsOf(feature));
    const place = (at: number, length: number, room: number) =>
      `${Math.max(0, at + GAP + length > room ? at - GAP - length : at + GAP)}px`;
    details.style.left = '0';
    details.style.top = place(y, details.offsetHeight, innerHeight);
    details.style.left = place(x, details.offsetWidth, innerWidth);
  };
  for (const type of ['pointermove', 'pointerup'] as const)
    view.addEventListener(type, follow, { capture: true });
  view.addEventListener('pointerleave', ({ pointerType }) => (details.hidden ||= pointerType === 'mouse'));
}

async function start(): Promise<void> {
  const data = JSON.parse(document.getElementById('map')?.textContent ?? '') as PageData;
  const imageAt = async (url: string) => loadImage(new Uint8Array(await (await fetch(url)).arrayBuffer()));
  const layers = await Promise.all(
    data.layers.map(async ({ image, ...layer }) => ({
      ...layer,
      image: image ? await imageAt(image) : undefined,
    })),
  );
  const map = buildMap(layers, data.options);
  const view = document.querySelector('viewport-3d') as Viewport3DElement;
  view.scene = map;
  showDetailsOnHover(view, map, document.getElementById('details') as HTMLElement);
}

void start();
