import { describeProbe, type Place, type Probe } from '../../src/inspect/index.js';
import type { Editor } from '../editor/editor.js';
import { attempt, byId, make } from '../page.js';
import type { Preview } from '../preview.js';

/** A pointer that moves further than this while it is down is dragging. */
const CLICK_PIXELS = 4;

function placesIn({ hits, viewports }: Probe): Place[] {
  const steps = viewports.flatMap(({ steps }) => steps);
  return [
    ...hits.map(({ model }) => model),
    ...steps.flatMap(({ model, material, shading }) => [model, material, shading?.brush]),
    ...steps.flatMap(({ shading }) =>
      shading?.vertices.flatMap(({ lights }) => lights.map(({ light }) => light)),
    ),
    ...viewports.map(({ viewport }) => viewport),
  ].filter((place) => place !== undefined);
}

function explanationOf(probe: Probe, editor: Editor): HTMLElement[] {
  const [headline, , ...lines] = describeProbe(probe).split('\n');
  const places = placesIn(probe).filter((place) => editor.has(place));
  const parts = lines
    .join('\n')
    .split(/(?<=\()(line \d+)/)
    .map((part) => {
      const place = places.find(({ line = 0 }) => part === `line ${line}`);
      return place ? make('button', { className: 'link', onclick: () => editor.reveal(place) }, part) : part;
    });
  const swatch = make('span', { className: 'swatch' });
  swatch.style.background = `rgb(${probe.color.slice(0, 3).join()})`;
  return [make('h2', {}, swatch, headline), make('pre', {}, ...parts)];
}

/**
 * Makes a click explain a pixel and select its model in the editor. Returns a function that updates the explanation.
 */
export function startProbe(preview: Preview, editor: Editor): () => void {
  const { element } = preview;
  const marker = byId('marker');
  let [pressed, point]: (readonly [number, number] | undefined)[] = [];
  let asked = 0;

  const explain = async (): Promise<Probe | undefined> => {
    const turn = ++asked;
    const isInside = point && point[0] < element.clientWidth && point[1] < element.clientHeight;
    const probe = point && isInside ? await preview.probe(...point) : undefined;
    if (turn === asked && probe) byId('probe').replaceChildren(...explanationOf(probe, editor));
    return probe;
  };
  const pick = async (x: number, y: number) => {
    point = [x, y];
    preview.pause();
    marker.hidden = false;
    Object.assign(marker.style, { left: `${x}px`, top: `${y}px` });
    byId('probe-tab', HTMLInputElement).checked = true;
    const probe = await explain();
    const places = probe?.hits.flatMap(({ model, visual }) => [model, visual]);
    const place = places?.find((each) => editor.has(each));
    if (place) editor.reveal(place);
  };

  const capture = { capture: true };
  element.addEventListener(
    'pointerdown',
    ({ x, y, button }) => (pressed = button ? undefined : [x, y]),
    capture,
  );
  element.addEventListener(
    'pointerup',
    ({ x, y }) => {
      const { left, top } = element.getBoundingClientRect();
      if (pressed && Math.hypot(x - pressed[0], y - pressed[1]) <= CLICK_PIXELS)
        attempt(() => pick(x - left, y - top));
      pressed = undefined;
    },
    capture,
  );
  byId('tabs').addEventListener('change', () => {
    marker.hidden = !(point && byId('probe-tab', HTMLInputElement).checked);
  });
  return () => attempt(() => marker.hidden || explain());
}
