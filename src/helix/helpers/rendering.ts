// Helix's ways to run code before each frame. They are forms of CompositionTarget.rendering, on the scene's clock.
import { DoubleAnimation } from '../../animation/animations.js';
import { Dispatcher, type RenderingEventArgs } from '../../properties/dispatcher.js';
import type { EventHandler } from '../../properties/event-source.js';
import { declareClass, type DependencyObject } from '../../properties/index.js';
import { ModelVisual3D } from '../../scene/index.js';

/**
 * A handler for `RenderingEventManager`. `target` is the handler's `this`.
 * Give it to `RenderingEventManager.addListener`.
 */
export class RenderingEventListener {
  /** @internal Removes the handler from the event, while it has been added. */
  stop: (() => void) | undefined = undefined;

  constructor(
    readonly handler: EventHandler<RenderingEventArgs>,
    readonly target?: unknown,
  ) {}
}

/** Starts and stops listeners, in the scene whose code is running. */
export const RenderingEventManager = {
  addListener(listener: RenderingEventListener): void {
    listener.stop ??= Dispatcher.currentDispatcher.rendering.add(listener.handler, listener.target);
  },
  removeListener(listener: RenderingEventListener): void {
    listener.stop?.();
    listener.stop = undefined;
  },
} as const;

/** The base for a visual of your own that changes before each frame. */
export abstract class RenderingModelVisual3D extends declareClass(
  'RenderingModelVisual3D',
  ModelVisual3D,
  {},
  { abstract: true },
) {
  private readonly renderingListener = new RenderingEventListener((sender, args) =>
    this.onCompositionTargetRendering(sender, args),
  );

  protected subscribeToRenderingEvent(): void {
    RenderingEventManager.addListener(this.renderingListener);
  }

  protected unsubscribeRenderingEvent(): void {
    RenderingEventManager.removeListener(this.renderingListener);
  }

  protected abstract onCompositionTargetRendering(sender: unknown, args: RenderingEventArgs): void;
}

/** Helix's shorthand for an animation. */
export const AnimationExtensions = {
  /** Fades an element or a brush to an opacity, in milliseconds. */
  animateOpacity(target: DependencyObject, opacity: number, animationTime: number): void {
    target.beginAnimation(
      'opacity',
      new DoubleAnimation({
        to: opacity,
        duration: animationTime / 1000,
        accelerationRatio: 0.3,
        decelerationRatio: 0.5,
      }),
    );
  },
} as const;
