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
  private readonly lenient = this.add(
    'Lenient',
    'Leave out what cannot be read, with a warning, as --lenient does',
  );
  readonly lighting = new LightingTools(() => this.update());
  private readonly model: ModelTools;
  private draft: Draft | undefined;

  /** `onChange` is called when the picture is drawn differently, and `reload` when the XAML must be read again. */
  constructor(
    private readonly preview: Preview,
    private readonly onChange: () => void,
    reload: () => void,
  ) {
    this.lenient.addEventListener('click', reload);
    this.correct.className = 'apart';
    this.model = new ModelTools(preview, onChange);
  }

  useFor(draft: Draft): void {
    this.draft = draft;
    this.model.reset();
    this.correct.ariaPressed = String(draft.transparency === 'correct');
    this.lenient.ariaPressed = String(draft.lenient ?? false);
    this.orbit.ariaPressed = String(draft.isModel ?? false);
    this.apply();
  }

  private update(): void {
    this.apply();
    this.onChange();
  }

  private apply(): void {
    const transparency = isOn(this.correct) ? 'correct' : 'wpf';
    if (this.draft) Object.assign(this.draft, { transparency, lenient: isOn(this.lenient) });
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
