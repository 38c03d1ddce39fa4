import { type Overlay, OVERLAYS } from '../../src/pipeline/options.js';
import type { Draft } from '../documents/draft.js';
import { byId, make } from '../page.js';
import type { Preview } from '../preview.js';
import { LightingTools } from './lighting.js';
import { ModelTools } from './model.js';

const OVERLAY_LABELS: Readonly<Record<Overlay, string>> = {
  normals: 'Normals',
  wireframe: 'Wireframe',
  backfaces: 'Back faces',
  uv: 'UV',
  lights: 'Lights',
  axes: 'Axes',
  depth: 'Depth',
};

const isOn = (button: HTMLElement) => button.ariaPressed === 'true';

/** The switches above the picture. */
export class Tools {
  private readonly overlays = OVERLAYS.map((name) => this.add(OVERLAY_LABELS[name]));
  private readonly correct = this.add(
    'Sort',
    'Blend translucent surfaces from far to near, not in the order of WPF',
  );
  private readonly orbit = this.add('Orbit', 'Drag to move the camera. The next edit puts it back.');
  readonly lighting = new LightingTools(() => this.update());
  private readonly model: ModelTools;
  private draft: Draft | undefined;

  constructor(
    private readonly preview: Preview,
    private readonly onChange: () => void,
  ) {
    this.correct.className = 'apart';
    this.model = new ModelTools(preview, onChange);
  }

  useFor(draft: Draft): void {
    this.draft = draft;
    this.model.reset();
    this.correct.ariaPressed = String(draft.transparency === 'correct');
    this.orbit.ariaPressed = String(draft.isModel ?? false);
    this.apply();
  }

  private update(): void {
    this.apply();
    this.onChange();
  }

  private apply(): void {
    const transparency = isOn(this.correct) ? 'correct' : 'wpf';
    if (this.draft) this.draft.transparency = transparency;
    this.preview.configure(
      OVERLAYS.filter((_, index) => isOn(this.overlays[index])),
      transparency,
      this.lighting.options,
    );
    this.preview.element.controls = isOn(this.orbit);
  }

  private add(label: string, title = ''): HTMLElement {
    const button = make('button', { title, ariaPressed: 'false' }, label);
    button.addEventListener('click', () => {
      button.ariaPressed = String(!isOn(button));
      this.update();
    });
    return byId('tools').appendChild(button);
  }
}
