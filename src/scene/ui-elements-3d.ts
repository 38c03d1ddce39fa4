import {
  addHandler,
  boolean,
  collectionProperty,
  declareClass,
  type DependencyObject,
  enumeration,
  property,
  raiseEvent,
  type RoutedEventArgs,
} from '../properties/index.js';
import type { EventName, HandlerOf } from '../properties/routed-events.js';
import { dispatcherOf } from '../properties/scene-clock.js';
import { type Model3D, optionalModel } from './models.js';
import { Visual3D, Visual3DCollection } from './visuals.js';

export const visibility = enumeration('Visibility', ['Visible', 'Hidden', 'Collapsed']);

/** What an element needs of the input router to capture the mouse. */
interface MouseCapture {
  readonly captured: object | undefined;
  capture(element?: object): void;
}

/** The router that sends input to an element's scene, if the scene has code and has had input. */
export function inputOf(element: DependencyObject): MouseCapture | undefined {
  return dispatcherOf(element)?.input as MouseCapture | undefined;
}

const builtModel = property(optionalModel, null, { affects: 'structure' });

/** A visual that takes input. A subclass makes its model in `onUpdateModel`. */
export abstract class UIElement3D extends declareClass(
  'UIElement3D',
  Visual3D,
  {
    /** Hides the element's geometry and lights, except for ambient lights. */
    visibility: property(visibility, 'Visible', { affects: 'structure' }),
    isEnabled: property(boolean, true),
    isHitTestVisible: property(boolean, true),
    focusable: property(boolean, false),
    allowDrop: property(boolean, false),
    // Input sets the next four properties.
    isMouseOver: property(boolean, false, { readOnly: true }),
    isFocused: property(boolean, false, { readOnly: true }),
    isKeyboardFocused: property(boolean, false, { readOnly: true }),
    isKeyboardFocusWithin: property(boolean, false, { readOnly: true }),
  },
  { abstract: true, affects: 'nothing' },
) {
  override get visual3DModel(): Model3D | null {
    return this.getValue(builtModel);
  }

  override set visual3DModel(model: Model3D | null) {
    this.setValue(builtModel, model);
  }

  /** Whether this element and all its ancestors are Visible. */
  get isVisible(): boolean {
    for (let node = this as DependencyObject | undefined; node; node = node.parent) {
      if ('visibility' in node && node.visibility !== 'Visible') return false;
    }
    return true;
  }

  get isMouseCaptured(): boolean {
    return inputOf(this)?.captured === this;
  }

  /** Sends all of the mouse's events to this element. Returns false in a scene that has no code or has had no input. */
  captureMouse(): boolean {
    inputOf(this)?.capture(this);
    return this.isMouseCaptured;
  }

  /** Gives this element the keyboard focus, in a scene that has code. */
  focus(): void {
    this.dispatcher.focus(this);
  }

  releaseMouseCapture(): void {
    if (this.isMouseCaptured) inputOf(this)?.capture();
  }

  /** Listens for a routed event, such as 'MouseDown'. Returns a function that stops listening. */
  addHandler<Name extends EventName>(
    event: Name,
    handler: HandlerOf<Name>,
    handledEventsToo = false,
  ): () => void {
    return addHandler(this, event, handler, handledEventsToo);
  }

  /** Sends a routed event along its route. */
  raiseEvent(event: string): RoutedEventArgs {
    return raiseEvent(this, event);
  }
}

/** A model that takes input. */
export class ModelUIElement3D extends declareClass(
  'ModelUIElement3D',
  UIElement3D,
  { model: property(optionalModel, null) },
  { content: 'model', positional: ['model'], affects: 'structure' },
) {
  override get visual3DModel(): Model3D | null {
    return this.model;
  }
}

/** A group of visuals, which receives their input events. */
export class ContainerUIElement3D extends declareClass(
  'ContainerUIElement3D',
  UIElement3D,
  { children: collectionProperty(Visual3DCollection) },
  { content: 'children', positional: ['children'], affects: 'structure' },
) {
  override get visual3DChildren(): readonly Visual3D[] {
    return this.children.items;
  }
}
