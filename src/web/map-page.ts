// The script of the page that `viewport3d map -o map.html` writes.
import { MapExplorer } from '../geo/explore/explorer.js';
import { buildMap, type SolidMap } from '../geo/map/solid-map.js';
import type { PageData } from '../geo/write/html.js';
import { Rect, Thickness } from '../math/index.js';
import { FrameworkElement, Grid } from '../ui/core/index.js';
import { Motion } from '../ui/input/camera/motion.js';
import { interpolate, type Pose } from '../ui/input/camera/pose.js';
import { boxInPicture } from '../ui/input/positions.js';
import { loadImage, type Viewport3DElement } from './index.js';
import { byId } from './map-page/dom.js';
import { SearchBox } from './map-page/search-box.js';
import { Selection } from './map-page/selection.js';
import { prefersReducedMotion } from './reduced-motion.js';

const FLIGHT_MILLISECONDS = 700;

async function readMap(): Promise<SolidMap> {
  const data = JSON.parse(byId('map').textContent) as PageData;
  const imageAt = async (url: string) => loadImage(new Uint8Array(await (await fetch(url)).arrayBuffer()));
  const layers = await Promise.all(
    data.layers.map(async ({ image, ...layer }) => ({
      ...layer,
      image: image ? await imageAt(image) : undefined,
    })),
  );
  return buildMap(layers, data.options);
}

/** Keeps the title and the labels from going under the search box, where the box lies over the map. */
function makeRoomForTools(view: HTMLElement, { root, viewport }: SolidMap, explorer: MapExplorer): void {
  const [tools, page] = [byId('tools'), view].map((element) => element.getBoundingClientRect());
  const { x, y } = boxInPicture(viewport);
  explorer.covered = [new Rect(tools.x - page.x - x, tools.y - page.y - y, tools.width, tools.height)];
  const title = (root as Grid).children.items.find((child) => child.getValue(Grid.rowProperty) === 0);
  if (!(title instanceof FrameworkElement)) return;
  const { left, top, bottom } = title.margin;
  title.margin = new Thickness(left, top, tools.bottom > page.y ? page.right - tools.x + left : left, bottom);
}

async function start(): Promise<void> {
  const map = await readMap();
  const view = document.querySelector('viewport-3d') as Viewport3DElement;
  const explorer = new MapExplorer(map);
  const selection = new Selection(view, map, explorer);
  const motion = new Motion();
  const flyTo = (pose: Pose): void => {
    const from = explorer.rig.pose;
    motion.stop();
    motion.isReduced = prefersReducedMotion();
    motion.tween(
      performance.now(),
      FLIGHT_MILLISECONDS,
      (_, share) => (explorer.rig.pose = interpolate(from, pose, share)),
    );
    view.presenter?.invalidate();
  };
  view.presenter?.addEventListener('frame', () => {
    motion.advance(performance.now());
    explorer.update();
    makeRoomForTools(view, map, explorer);
  });
  view.presenter?.addEventListener('draw', () => {
    selection.update();
    if (motion.isMoving) view.presenter?.invalidate();
  });
  for (const type of ['pointerdown', 'wheel', 'keydown'])
    view.addEventListener(type, () => motion.stop(), { capture: true, passive: true });
  // The camera controls would return to a first pose that suited the size which the page had then.
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Home') return;
    event.stopPropagation();
    flyTo(explorer.wholePose);
  };
  view.addEventListener('keydown', onKey, { capture: true });
  byId('whole').addEventListener('click', () => flyTo(explorer.wholePose));
  makeRoomForTools(view, map, explorer);
  view.scene = map;
  await new Promise((resolve) => view.addEventListener('load', resolve, { once: true }));
  new SearchBox(map.parts.solidLayers, (solid) => {
    selection.pin(solid);
    if (solid) flyTo(explorer.poseFor(solid));
  });
}

void start();
