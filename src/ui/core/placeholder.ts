import { declareClass } from '../../properties/index.js';
import { setWarning } from '../../properties/warnings.js';
import { Control } from './control.js';

/** The base for WPF's controls that are not drawn. One keeps its place in the layout, with a warning. */
export abstract class Placeholder extends declareClass('Placeholder', Control, {}, { abstract: true }) {
  /** The reader calls this; a placeholder made in code is warned of when it is laid out. */
  endInit(): void {
    setWarning(this, Placeholder, { reason: `${this.typeName} is not drawn; its place is left empty` });
  }

  protected override createDefaultLook(): null {
    this.endInit();
    return null;
  }
}
