import { defaultLimits } from '../../src/diagnostics/index.js';
import type { LightingOptions } from '../../src/pipeline/draw-options.js';
import type { Environment } from '../../src/render/frame/lighting.js';
import { bytesOf } from '../documents/dropped-files.js';
import { attempt, byId, make } from '../page.js';

/** Whether a dropped or chosen file is an environment. */
export const isEnvironmentFile = ({ name }: File): boolean => /\.(hdr|exr)$/i.test(name);

/** The controls above the picture for the lighting options. */
export class LightingTools {
  private readonly perPixel = this.addSwitch('Per pixel', "Evaluate WPF's light formulas at each pixel");
  private readonly shadows = this.addSwitch('Shadows', 'Let the lights cast shadows');
  private readonly chooser = make('input', { type: 'file', accept: '.hdr,.exr' });
  private readonly environmentButton = make(
    'button',
    { title: 'Light the scene with an .hdr or .exr file. Press again to stop.', ariaPressed: 'false' },
    'Environment',
  );
  private readonly exposure = make('input', { type: 'number', min: '0.1', step: '0.1', value: '1' });
  private environment: Environment | undefined;

  constructor(private readonly onChange: () => void) {
    const { chooser, environmentButton, exposure } = this;
    byId('tools').append(environmentButton, make('label', {}, 'Exposure ', exposure));
    exposure.addEventListener('input', onChange);
    environmentButton.addEventListener('click', () =>
      this.environment ? this.use(undefined) : chooser.click(),
    );
    chooser.addEventListener('change', () => {
      const file = chooser.files?.item(0);
      chooser.value = '';
      if (file) attempt(() => this.openEnvironment(file));
    });
  }

  get options(): LightingOptions {
    const { valueAsNumber } = this.exposure;
    return {
      environment: this.environment,
      exposure: valueAsNumber > 0 ? valueAsNumber : 1,
      shading: this.perPixel.ariaPressed === 'true' ? 'pixel' : 'wpf',
      castShadows: this.shadows.ariaPressed === 'true',
    };
  }

  async openEnvironment(file: File): Promise<void> {
    const { readEnvironment } = await import('../../src/formats/environment/read-environment.js');
    const map = await readEnvironment(await bytesOf(file), file.name, defaultLimits);
    this.use({ key: `${file.name} ${file.lastModified}`, map: Promise.resolve(map) });
  }

  private use(environment: Environment | undefined): void {
    this.environment = environment;
    this.environmentButton.ariaPressed = String(environment !== undefined);
    this.onChange();
  }

  private addSwitch(label: string, title: string): HTMLElement {
    const button = make('button', { title, ariaPressed: 'false' }, label);
    button.addEventListener('click', () => {
      button.ariaPressed = String(button.ariaPressed !== 'true');
      this.onChange();
    });
    return byId('tools').appendChild(button);
  }
}
