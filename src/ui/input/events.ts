import type { Point, PointLike } from '../../math/index.js';
import type { RoutedEventArgs } from '../../properties/routed-events.js';
import type { RayHit } from '../../scene/hit-testing/ray-hit.js';
import type { UIElement3D } from '../../scene/ui-elements-3d.js';
import type { UIElement } from '../core/ui-element.js';
import type { InputRouter } from './router.js';

/** An element that can receive input, in 2D or 3D. */
export type InputElement = UIElement | UIElement3D;
/** A button of the mouse. */
export type MouseButton = 'Left' | 'Middle' | 'Right';

export interface Modifiers {
  readonly ctrlKey?: boolean;
  readonly shiftKey?: boolean;
  readonly altKey?: boolean;
  readonly metaKey?: boolean;
}

/** What a mouse, pen or finger did. */
export interface PointerInput extends Modifiers {
  /** The position, in the picture's units. */
  readonly at: PointLike;
  /** The button that went down or up. The default is Left. */
  readonly button?: MouseButton;
  /** Identifies a finger. Absent for the mouse. */
  readonly touchId?: number;
  /** In milliseconds; `performance.now()` by default. */
  readonly time?: number;
}

/** A wheel's `delta` for one notch. */
export const NOTCH = 120;

/** A turn of the mouse's wheel. */
export interface WheelInput extends PointerInput {
  /** As in WPF: 120 for a notch away from the user. */
  readonly delta: number;
}

/** A key that went down or up. */
export interface KeyInput extends Modifiers {
  /** As the DOM names it: 'a', 'Enter', 'ArrowLeft'. */
  readonly key: string;
  readonly repeat?: boolean;
}

export interface InputEventArgs extends RoutedEventArgs {
  /** Unlike `source`, this may be a part within a control's look. */
  readonly originalSource: InputElement;
  /** The router, through which a handler can capture the mouse or move the focus. */
  readonly input: InputRouter;
}

export interface PointerEventArgs
  extends
    InputEventArgs,
    Modifiers,
    Readonly<Record<`${Lowercase<MouseButton>}Button`, 'Pressed' | 'Released'>> {
  /** The triangle under the pointer, if there is one. */
  readonly hit: RayHit | undefined;
  /** The elements under the pointer, innermost first, even while another element has captured the mouse. */
  readonly elementsUnder: readonly InputElement[];
  /** The buttons that are down. */
  readonly buttons: readonly MouseButton[];
  readonly touchId: number | undefined;
  /**
   * The pointer's position in an element's own coordinates, even if the element is on a 3D surface. For a 3D element
   * the position is in its viewport's coordinates, and with no element it is in the picture's.
   */
  getPosition(relativeTo?: InputElement): Point;
}

export interface MouseButtonEventArgs extends PointerEventArgs {
  readonly button: MouseButton;
  /** WPF's name for `button`. */
  readonly changedButton: MouseButton;
  readonly clickCount: number;
}

export interface MouseWheelEventArgs extends PointerEventArgs {
  readonly delta: number;
}

export interface DragEventArgs extends PointerEventArgs {
  /** How far the pointer is from the point of the thumb at which the drag began. */
  readonly horizontalChange: number;
  readonly verticalChange: number;
}

export interface KeyEventArgs extends InputEventArgs, KeyInput {
  /** As WPF's enumeration Key names it: 'A', 'D1', 'Space', 'Left'. */
  readonly wpfKey: string;
}

export interface TextInputEventArgs extends InputEventArgs {
  readonly text: string;
}

type WithPreview<Name extends string, Args> = Record<Name | `Preview${Name}`, Args>;

/** What each input event tells its handlers, by the event's name. */
export type InputEvents = WithPreview<
  `Mouse${'' | 'LeftButton' | 'RightButton'}${'Down' | 'Up'}`,
  MouseButtonEventArgs
> &
  WithPreview<'MouseMove' | `Touch${'Down' | 'Move' | 'Up'}`, PointerEventArgs> &
  WithPreview<'MouseWheel', MouseWheelEventArgs> &
  WithPreview<'KeyDown' | 'KeyUp', KeyEventArgs> &
  WithPreview<'TextInput', TextInputEventArgs> &
  Record<'MouseDoubleClick', MouseButtonEventArgs> &
  Record<`${'Mouse' | 'Touch'}${'Enter' | 'Leave'}`, PointerEventArgs> &
  Record<'DragStarted' | 'DragDelta', DragEventArgs> &
  Record<
    `${'Got' | 'Lost'}${'Focus' | 'KeyboardFocus' | 'MouseCapture' | 'TouchCapture'}` | 'DragCompleted',
    InputEventArgs
  >;

declare module '../../properties/routed-events.js' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- it merges with the declaration there.
  interface RoutedEvents extends InputEvents {}
}

/**
 * The built-in reactions of a class of elements, which run before their handlers. A reaction returns true to mark the
 * event handled.
 */
export interface Behaviour<Element = never> {
  readonly type: abstract new (...args: never[]) => object;
  readonly cursor?: string;
  readonly takesFocus?: (element: Element) => boolean;
  readonly on: {
    readonly [Name in keyof InputEvents]?: (element: Element, event: InputEvents[Name]) => unknown;
  };
}
