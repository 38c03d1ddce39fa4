import { snapshotVersion } from '../../properties/changeable.js';
import { WindowInput } from '../../ui/input/window-input.js';
import type { Viewport3DElement } from '../element.js';
import type { Presenter } from '../presenter.js';
import { prefersReducedMotion } from '../reduced-motion.js';
import { listenForInput } from './dom-events.js';
import { Labels } from './labels.js';
import { Layer } from './layer.js';
import type { Mirror } from './mirror/mirror.js';
import { isLiveControl, someShown, takesPart } from './wanted.js';

/** How long after one look through the scene for controls and handlers the next may come, in milliseconds. */
const SURVEY_INTERVAL = 250;

/** Input for one element, whichever scene it shows. */
export class ElementInput {
  input: WindowInput | undefined = undefined;
  readonly layer: Layer;
  private readonly stopped = new AbortController();
  private readonly labels: Labels;
  private mirror: Mirror | undefined = undefined;
  private hasAskedForMirror = false;
  private surveyedAt = 0;
  private surveyTimer: ReturnType<typeof setTimeout> | undefined = undefined;

  constructor(
    private readonly element: Viewport3DElement,
    private readonly presenter: Presenter,
  ) {
    const { signal } = this.stopped;
    this.layer = new Layer(presenter.canvas);
    this.labels = new Labels(element, presenter);
    presenter.addEventListener('frame', () => this.input?.camera.motion.advance(performance.now()), {
      signal,
    });
    presenter.addEventListener('draw', () => this.afterPicture(), { signal });
    // Code adds handlers at any time, and nothing tells of that.
    this.layer.view.addEventListener('pointerenter', () => this.survey(), { signal });
    this.layer.view.addEventListener('click', () => this.mirror?.afterClick(), { signal });
    listenForInput(this, signal);
    this.update();
  }

  update(): void {
    this.followRoot();
    this.survey();
    this.labels.place();
  }

  beforeInput(): void {
    if (this.input) this.input.camera.motion.isReduced = prefersReducedMotion();
  }

  afterInput(takesFocus: boolean): void {
    if (this.input?.camera.motion.isMoving) this.presenter.invalidate();
    const isInControl = this.mirror?.follow(takesFocus);
    if (takesFocus && !isInControl) this.layer.focus();
  }

  stop(): void {
    this.stopped.abort();
    clearTimeout(this.surveyTimer);
    this.input?.stop();
    this.mirror?.clear();
    this.input = undefined;
    this.labels.stop();
    this.layer.remove();
  }

  private followRoot(): void {
    const { root } = this.presenter;
    if (root === this.input?.root) return;
    this.input?.stop();
    this.mirror?.clear();
    this.input = root && new WindowInput(root);
    this.mirror = undefined;
    this.hasAskedForMirror = false;
    this.survey();
  }

  private afterPicture(): void {
    this.followRoot();
    const { input } = this;
    if (!input) return;
    if (input.root.structureVersion > this.surveyedAt)
      this.surveyTimer ??= setTimeout(() => this.survey(), SURVEY_INTERVAL);
    if (input.routesPointers) input.refresh();
    this.mirror?.update();
    this.labels.place();
    if (input.camera.motion.isMoving) this.presenter.invalidate();
  }

  /** Finds out how much of input the scene needs. */
  private survey(): void {
    const { input, element, presenter } = this;
    clearTimeout(this.surveyTimer);
    this.surveyTimer = undefined;
    if (!input) return;
    this.surveyedAt = snapshotVersion();
    input.camera.orbits = element.controls;
    input.routesPointers = someShown(input.root, takesPart);
    this.layer.describe(input.camera.isAvailable, input.routesPointers);
    const needsMirror = (node: object) => Reflect.get(node, 'focusable') === true;
    if (this.hasAskedForMirror || !someShown(input.root, (node) => isLiveControl(node) || needsMirror(node)))
      return;
    this.hasAskedForMirror = true;
    import('./mirror/mirror.js').then(
      ({ Mirror }) => {
        if (this.input === input) this.mirror = new Mirror(input, this.layer.controls);
      },
      (error: unknown) =>
        presenter.dispatchEvent(new ErrorEvent('error', { error, message: (error as Error).message })),
    );
  }
}
