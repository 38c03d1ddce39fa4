import { applyAssetOptions, assetsIn } from '../../src/scene/asset/options.js';
import { attempt, byId, make } from '../page.js';
import type { Preview } from '../preview.js';

/** A list above the picture, which is hidden while it has nothing to choose from. */
class ChoiceList {
  readonly select = make('select');
  private readonly label: HTMLElement;
  private offered = '';

  /** `none` is the title of the choice of no item. */
  constructor(
    title: string,
    private readonly none: string,
    private readonly initial: string,
  ) {
    this.select.ariaLabel = title;
    this.label = byId('tools').appendChild(make('label', { hidden: true }, `${title} `, this.select));
  }

  /** The chosen item's index, or 'none'. */
  get value(): number | 'none' {
    return /^\d+$/.test(this.select.value) ? Number(this.select.value) : 'none';
  }

  /** The choice stays while the items are the same, as they are after an edit of the XAML. */
  offer(items: readonly { readonly name: string }[]): void {
    const names = items.map(({ name }, index) => name || String(index));
    if (JSON.stringify(names) === this.offered) return;
    this.offered = JSON.stringify(names);
    this.label.hidden = names.length === 0;
    const options = names.map((name, index) => make('option', { value: String(index) }, name));
    this.select.replaceChildren(make('option', { value: 'none' }, this.none), ...options);
    this.select.value = this.initial;
  }
}

/** The controls above the picture for a glTF model's animations, variants and cameras. */
export class ModelTools {
  private readonly animation = new ChoiceList('Animation', 'None', '0');
  private readonly loop = byId('tools').appendChild(
    make('button', { title: "Repeat the model's animation", ariaPressed: 'false', hidden: true }, 'Loop'),
  );
  private readonly variant = new ChoiceList('Variant', 'Default', 'none');
  private readonly camera = new ChoiceList('Camera', 'Studio', 'none');

  constructor(
    private readonly preview: Preview,
    onChange: () => void,
  ) {
    const update = () => {
      attempt(() => this.apply());
      onChange();
    };
    preview.addEventListener('change', () => attempt(() => this.apply()));
    this.animation.select.addEventListener('change', () => preview.seek(0));
    for (const { select } of [this.animation, this.variant, this.camera])
      select.addEventListener('change', update);
    this.loop.addEventListener('click', () => {
      this.loop.ariaPressed = String(this.loop.ariaPressed !== 'true');
      update();
    });
  }

  /** Another document may have no camera of the chosen number. */
  reset(): void {
    this.camera.offer([]);
    this.preview.element.removeAttribute('camera');
  }

  /** The controls act on the scene's first model. */
  private apply(): void {
    const { element, shown } = this.preview;
    const asset = shown && assetsIn(shown.scene.root).at(0);
    const hasStudio = element.presenter?.root !== shown?.scene.root;
    this.animation.offer(asset?.animations ?? []);
    this.variant.offer(asset?.variants ?? []);
    this.camera.offer((hasStudio ? asset?.cameras : undefined) ?? []);
    this.loop.hidden = !asset?.animations.length;
    element.camera = this.camera.value === 'none' ? '' : String(this.camera.value);
    const loop = this.loop.ariaPressed === 'true';
    if (asset)
      applyAssetOptions(asset, { animation: this.animation.value, variant: this.variant.value, loop });
  }
}
