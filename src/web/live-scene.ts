import type { DisplayList } from '../paint/painter/display-list.js';
import type { RecordOptions } from '../pipeline/draw-options.js';
import { recordScene } from '../pipeline/render.js';
import { contentOf, defaultTransparencyOf, type Renderable } from '../pipeline/renderable.js';
import type { Changeable } from '../properties/changeable.js';
import { clockOf } from '../properties/scene-clock.js';
import { selfAndDescendants } from '../properties/tree.js';
import { readWaitingImages } from '../properties/waiting-images.js';
import { applyAssetOptions, type AssetOptions } from '../scene/asset/options.js';
import { Visual3D } from '../scene/visuals.js';
import type { StudioOptions } from '../studio/studio.js';
import { UIElement } from '../ui/core/ui-element.js';
import { ClockDriver } from './clock-driver.js';
import type { LiveStudio } from './live-studio.js';

/**
 * The contents that are being recorded at this moment. Recording lays a scene out at one element's size. That must
 * not count as a change for another element that shows the same scene, or the two would redraw each other forever.
 */
const beingRecorded = new WeakSet<Changeable>();

/** A source that a presenter shows, with the state that lasts from one picture to the next. */
export class LiveScene {
  readonly clockDriver: ClockDriver;
  /** The source's own root, or the studio around the source. It is undefined until the first picture. */
  root: UIElement | undefined;
  private readonly content: Changeable;
  private unsubscribers: (() => void)[] = [];
  private studio: LiveStudio | undefined;
  private fontVersion = 0;
  private assetOptions: AssetOptions = {};

  /** Fetches the studio's code first, if the source is 3D content without a viewport. */
  static async create(source: Renderable, onChange: () => void): Promise<LiveScene> {
    const scene = new LiveScene(source, onChange);
    if (!(scene.content instanceof UIElement)) await scene.fetchStudio();
    return scene;
  }

  private constructor(
    readonly source: Renderable,
    private readonly onChange: () => void,
  ) {
    this.content = contentOf(source);
    this.clockDriver = new ClockDriver(clockOf(this.content));
  }

  async fetchStudio(): Promise<void> {
    const { LiveStudio } = await import('./live-studio.js');
    this.studio ??= new LiveStudio(this.source);
  }

  /** Records a picture, and listens for changes from then on. */
  record(given: RecordOptions & { width: number; height: number }, studio?: StudioOptions): DisplayList {
    const { content } = this;
    const { animation, loop, variant, ...options } = given;
    this.updateAssets({ animation, loop, variant });
    const all = { ...options, ...studio };
    // A window is shown in a studio only while it is cut.
    const needsStudio = Boolean(all.cut) || !(content instanceof UIElement);
    const root = (needsStudio && this.studio?.update(all)) || (content as UIElement);
    if (root !== this.root || this.unsubscribers.length === 0) {
      this.stopListening();
      this.root = root;
      this.unsubscribers = [root, content].map((node) =>
        node.onChange(() => {
          if (!beingRecorded.has(content)) this.onChange();
        }),
      );
    }
    beingRecorded.add(content);
    try {
      return recordScene({ root, content, defaultTransparency: defaultTransparencyOf(this.source) }, options);
    } finally {
      beingRecorded.delete(content);
    }
  }

  /** Applies the options that have changed. They last beyond one picture, because they decide when the clock stops. */
  private updateAssets(options: AssetOptions): void {
    for (const [name, removed] of [
      ['animation', 0],
      ['loop', false],
      ['variant', 'none'],
    ] as const) {
      if (options[name] === this.assetOptions[name]) continue;
      applyAssetOptions(this.content, { [name]: options[name] ?? removed });
      if (name === 'animation' && this.root) clockOf(this.content).seek(0);
    }
    this.assetOptions = options;
  }

  /** Starts to fetch the images that bindings or code have named. Each changes the scene when it arrives. */
  fetchImages(): void {
    void readWaitingImages(this.content);
  }

  /** Invalidates the layout if fonts have arrived since the last call, and returns whether they have. */
  updateFonts(version: number): boolean {
    if (version === this.fontVersion) return false;
    this.fontVersion = version;
    for (const node of selfAndDescendants(this.content))
      if (node instanceof UIElement || node instanceof Visual3D) node.touch('layout');
    return true;
  }

  stopListening(): void {
    for (const unsubscribe of this.unsubscribers.splice(0)) unsubscribe();
  }
}
