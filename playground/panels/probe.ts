import { describeProbe, type Place, type Probe } from '../../src/inspect/index.js';
import type { Editor } from '../editor/editor.js';
import { attempt, byId, make, onClick } from '../page.js';
import type { Preview } from '../preview.js';

/** A pointer that moves further than this while it is down is dragging. */
const CLICK_PIXELS = 4;
/** The pause between explanations while the picture keeps changing. */
const REFRESH_MILLISECONDS = 200;
/** How far an arrow key moves the marker, unless Shift makes the step one pixel. */
const STEP_PIXELS = 10;
const ARROWS: Readonly<Partial<Record<string, Point>>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A position in the picture, in CSS pixels. */
type Point = readonly [number, number];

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

/** If the picture is of older text, only the colour is given, because the line numbers would be wrong. */
function explanationOf(probe: Probe, editor: Editor, isCurrent: boolean): HTMLElement[] {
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
  const outdated = 'The picture is of older XAML. The explanation returns when the text can be drawn.';
  return [
    make('h2', {}, swatch, headline),
    isCurrent ? make('pre', {}, ...parts) : make('p', { className: 'quiet' }, outdated),
  ];
}

/** Explains the pixel under a marker, which a click or the arrow keys place, and follows every change of the picture. */
export class ProbePanel {
  private readonly marker = byId('marker');
  private readonly panel = byId('probe');
  private readonly tab = byId('probe-tab', HTMLInputElement);
  private readonly hint = [...this.panel.children];
  private point: Point | undefined;
  private isStale = false;
  private isRefreshing = false;

  constructor(
    private readonly preview: Preview,
    private readonly editor: Editor,
  ) {
    const refresh = () => attempt(() => this.refresh());
    preview.addEventListener('change', refresh);
    preview.element.presenter?.addEventListener('draw', refresh);
    byId('tabs').addEventListener('change', () => {
      this.marker.hidden = !(this.point && this.tab.checked);
      refresh();
    });
    this.listenToPointer();
    this.listenToKeys();
  }

  clear(): void {
    this.point = undefined;
    this.marker.hidden = true;
    this.panel.replaceChildren(...this.hint);
  }

  /** Whether the picture is of the text in the editor. */
  private get isCurrent(): boolean {
    const { shown } = this.preview;
    return shown?.draft === this.editor.draft && shown.text === this.editor.textOf();
  }

  private listenToPointer(): void {
    const { element } = this.preview;
    let pressed: Point | undefined;
    const onDown = ({ x, y, button }: PointerEvent) => (pressed = button ? undefined : [x, y]);
    const onUp = ({ x, y }: PointerEvent) => {
      const { left, top } = element.getBoundingClientRect();
      if (pressed && Math.hypot(x - pressed[0], y - pressed[1]) <= CLICK_PIXELS)
        attempt(() => this.pick([x - left, y - top]));
      pressed = undefined;
    };
    element.addEventListener('pointerdown', onDown, { capture: true });
    element.addEventListener('pointerup', onUp, { capture: true });
  }

  private listenToKeys(): void {
    const { element } = this.preview;
    onClick('probe-by-keys', () => {
      const picked = this.pick(this.point ?? [element.clientWidth / 2, element.clientHeight / 2]);
      this.marker.focus();
      return picked;
    });
    this.marker.addEventListener('keydown', (event) => {
      const [arrow, { point }] = [ARROWS[event.key], this];
      if (!arrow || !point) return;
      event.preventDefault();
      const step = event.shiftKey ? 1 : STEP_PIXELS;
      attempt(() => this.pick([point[0] + step * arrow[0], point[1] + step * arrow[1]]));
    });
  }

  /** Moves the marker, explains its pixel, and selects the model there in the editor. */
  private async pick(point: Point): Promise<void> {
    this.moveTo(point);
    this.preview.pause();
    this.marker.hidden = false;
    this.tab.checked = true;
    const places = (await this.explain())?.hits.flatMap(({ model, visual }) => [model, visual]);
    const place = places?.find((each) => this.editor.has(each));
    if (place && this.isCurrent) this.editor.reveal(place);
  }

  /** Keeps the marker inside the picture. */
  private moveTo([x, y]: Point): Point {
    const { clientWidth, clientHeight } = this.preview.element;
    const [left, top] = [Math.min(x, clientWidth - 1), Math.min(y, clientHeight - 1)].map((at) =>
      Math.max(at, 0),
    );
    Object.assign(this.marker.style, { left: `${left}px`, top: `${top}px` });
    return (this.point = [left, top]);
  }

  /** Explains the pixel again, one probe at a time. */
  private async refresh(): Promise<void> {
    this.isStale = true;
    if (this.isRefreshing) return;
    this.isRefreshing = true;
    try {
      while (this.isStale && !this.marker.hidden) {
        await new Promise((resolve) => setTimeout(resolve, REFRESH_MILLISECONDS));
        this.isStale = false;
        await this.explain();
      }
    } finally {
      this.isRefreshing = false;
    }
  }

  /** Gives undefined if the marker has moved in the meantime. */
  private async explain(): Promise<Probe | undefined> {
    const point = this.point && this.moveTo(this.point);
    const probe = point && (await this.preview.probe(...point));
    if (String(point) !== String(this.point)) return undefined;
    const parts = probe ? explanationOf(probe, this.editor, this.isCurrent) : this.hint;
    // An unchanged explanation stays, and so does the focus on one of its links.
    if (parts.map((part) => part.textContent).join('') !== this.panel.textContent)
      this.panel.replaceChildren(...parts);
    return probe;
  }
}
