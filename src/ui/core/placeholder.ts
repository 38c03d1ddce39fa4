import { declareClass } from '../../properties/index.js';
import { setWarning } from '../../properties/warnings.js';
import { Control } from './control.js';

/** The base for WPF's controls that are not drawn. Such a control keeps its place in the layout, and gives a warning. */
export abstract class Placeholder extends declareClass('Placeholder', Control, {}, { abstract: true }) {
  /** Gives the warning. The XAML reader calls this; for a placeholder made in code, layout does. */
  endInit(): void {
    setWarning(this, Placeholder, { reason: `${this.typeName} is not drawn; its place is left empty` });
  }

  protected override createDefaultLook(): null {
    this.endInit();
    return null;
  }
}
