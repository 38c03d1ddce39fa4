import { TextField } from '../ui/controls/text-boxes.js';
import { CONTROL_BEHAVIOURS } from '../ui/input/controls/behaviours.js';
import { replaceSelection } from '../ui/input/controls/text-editing.js';
import type { PointerInput } from '../ui/input/events.js';
import { WindowInput } from '../ui/input/window-input.js';
import { layOutWindow } from './window.js';
import type { DrawOptions } from './draw-options.js';
import type { Renderable } from './renderable.js';
import { resolveSource } from './source.js';
import { inLayoutUnits } from './print-size.js';

export interface SceneInputOptions extends DrawOptions {
  /** Gives every viewport camera controls. */
  readonly controls?: boolean;
}

/**
 * Sends mouse, touch and keyboard input to a scene, without a browser. Give it the same size as `render`.
 * @example
 * const input = new SceneInput(scene, { size: '400x300' });
 * input.click([120, 40]);
 * input.type('Hello');
 */
export class SceneInput extends WindowInput {
  constructor(
    source: Renderable,
    private readonly options: SceneInputOptions = {},
  ) {
    super(resolveSource(source, inLayoutUnits(options)).root);
    this.behaviours = CONTROL_BEHAVIOURS;
    this.camera.orbits = options.controls ?? false;
    this.refresh();
  }

  /** Presses and releases a mouse button at a point. */
  click(at: PointerInput['at'], more: Omit<PointerInput, 'at'> = {}): void {
    this.refresh();
    this.pointerDown({ ...more, at });
    this.pointerUp({ ...more, at });
    this.refresh();
  }

  /** Enters text in the text box that has the focus. */
  type(text: string): void {
    if (!this.textInput(text) && this.focused instanceof TextField) replaceSelection(this.focused, text);
    this.refresh();
  }

  /** Lays the scene out again, as a new picture would, and updates hovering and focus to match. */
  override refresh(): void {
    layOutWindow(this.root, inLayoutUnits(this.options));
    super.refresh();
  }
}
