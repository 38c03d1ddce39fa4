import type { KeyInput, MouseButton, PointerInput } from '../../ui/input/events.js';
import type { WindowInput } from '../../ui/input/window-input.js';
import type { InputLayer } from './input-layer.js';

/** What `listenForInput` needs from the owner of the input. */
export interface InputHost {
  readonly input: WindowInput | undefined;
  readonly layer: InputLayer;
  beforeInput(): void;
  /** `takesFocus` is true after a press, which moves the page's focus into the element. */
  afterInput(takesFocus: boolean): void;
}

/** WPF's mouse buttons, indexed by the DOM's `button`, each with its bit in `buttons`. */
const BUTTONS: readonly (readonly [MouseButton, number] | undefined)[] = [
  ['Left', 1],
  ['Middle', 4],
  ['Right', 2],
];

/** WPF's wheel delta for one pixel, line and page, indexed by the DOM's `deltaMode`. */
const WHEEL_UNITS = [1.2, 40, 360];
/** A pinch on a touch pad comes as small turns of the wheel with Ctrl down. */
const PINCH_GAIN = 6;
const LARGEST_PINCH = 50;

function pointerOf(event: MouseEvent): PointerInput {
  const { offsetX, offsetY, ctrlKey, shiftKey, altKey, metaKey, timeStamp: time } = event;
  const touchId =
    event instanceof PointerEvent && event.pointerType === 'touch' ? event.pointerId : undefined;
  return {
    at: [offsetX, offsetY],
    button: BUTTONS[event.button]?.[0],
    touchId,
    time,
    ctrlKey,
    shiftKey,
    altKey,
    metaKey,
  };
}

function keyOf({ key, repeat, ctrlKey, shiftKey, altKey, metaKey }: KeyboardEvent): KeyInput {
  return { key, repeat, ctrlKey, shiftKey, altKey, metaKey };
}

/** Whether a wheel or a swipe over the element would scroll something around it. */
function isInScroller(start: Element): boolean {
  const outside = (node: Element) => node.parentElement ?? (node.getRootNode() as Partial<ShadowRoot>).host;
  for (let node = outside(start); node; node = outside(node)) {
    const scrolls =
      node === document.scrollingElement || /auto|scroll/.test(getComputedStyle(node).overflowY);
    if (scrolls && node.scrollHeight > node.clientHeight + 1) return true;
  }
  // An iframe cannot inspect the page around it, so that page is assumed to scroll.
  return window.parent !== window;
}

function cursorFor(input: WindowInput, pointer: PointerInput): string {
  if (input.camera.isDragging) return input.camera.cursor ?? 'grabbing';
  if (input.camera.hasViewAt(pointer)) return 'pointer';
  return input.cursor ?? (input.camera.orbits ? 'grab' : '');
}

/** Passes DOM events to the scene. An event that the scene does not handle keeps its default action. */
export function listenForInput(host: InputHost): void {
  const { view, controls } = host.layer;
  let press: PointerEvent | undefined;
  let isPressTaken = false;
  const on = <Name extends keyof HTMLElementEventMap>(
    target: HTMLElement,
    name: Name,
    react: (event: HTMLElementEventMap[Name], input: WindowInput) => unknown,
  ): void => {
    const listener = (event: HTMLElementEventMap[Name]): void => {
      host.beforeInput();
      if (!host.input) return;
      try {
        if (react(event, host.input) === true && event.cancelable) event.preventDefault();
      } finally {
        // A finger that only scrolls the page must not take the focus.
        const isTouch = event instanceof PointerEvent && event.pointerType === 'touch';
        host.afterInput(name === (isTouch ? 'pointerup' : 'pointerdown'));
      }
    };
    target.addEventListener(name, listener, { passive: false });
  };

  const swipesScroll = (): boolean =>
    getComputedStyle((view.getRootNode() as ShadowRoot).host).touchAction !== 'none' && isInScroller(view);
  /** The browser sends the first moves of a swipe before it decides to scroll. Those must not turn the camera. */
  const mayBeScrolling = (
    { pointerType, clientX, clientY }: PointerEvent,
    { camera }: WindowInput,
  ): boolean =>
    pointerType === 'touch' &&
    press !== undefined &&
    camera.pointerCount === 1 &&
    !camera.isDragging &&
    Math.abs(clientY - press.clientY) > Math.abs(clientX - press.clientX) &&
    swipesScroll();

  const onPointer = (event: PointerEvent, input: WindowInput): void => {
    const pointer = pointerOf(event);
    // The DOM reports the press or release of a second button as a pointermove.
    const changed = BUTTONS[event.button];
    if (!changed) {
      if (!mayBeScrolling(event, input)) input.pointerMove(pointer);
    } else if (event.buttons & changed[1]) {
      press = event;
      isPressTaken = input.pointerDown(pointer);
      if (event.isTrusted) view.setPointerCapture(event.pointerId);
    } else input.pointerUp(pointer);
    view.style.cursor = cursorFor(input, pointer);
  };
  for (const name of ['pointerdown', 'pointermove', 'pointerup'] as const) on(view, name, onPointer);
  for (const name of ['pointerleave', 'pointercancel'] as const)
    on(view, name, (event, input) => input.pointerLeave(pointerOf(event)));
  // The default action would take the focus from the control that has just received it.
  on(view, 'mousedown', (_, input) => isPressTaken || input.focused !== undefined);
  on(view, 'contextmenu', () => isPressTaken);

  // A one-finger swipe that starts vertically scrolls the page, unless a control has captured it.
  on(view, 'touchmove', (_, { camera, captured }) =>
    camera.pointerCount === 0 ? captured !== undefined : camera.pointerCount > 1 || !swipesScroll(),
  );

  on(view, 'wheel', (event, input) => {
    const { deltaY, deltaMode, ctrlKey, metaKey } = event;
    const gain = ctrlKey && Math.abs(deltaY) < LARGEST_PINCH ? PINCH_GAIN : 1;
    const mayZoom = ctrlKey || metaKey || host.layer.hasFocus || !isInScroller(view);
    return input.wheel({ ...pointerOf(event), delta: -deltaY * WHEEL_UNITS[deltaMode] * gain }, mayZoom);
  });

  on(view, 'focus', (_, input) => input.focus());
  for (const target of [view, controls]) {
    on(target, 'keydown', (event, input) => !event.isComposing && input.keyDown(keyOf(event)));
    on(target, 'keyup', (event, input) => !event.isComposing && input.keyUp(keyOf(event)));
  }
}
