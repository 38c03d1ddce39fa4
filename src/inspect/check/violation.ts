import type { Changeable } from '../../properties/changeable.js';
import type { Factor } from '../shading.js';
import type { Appearance } from './appearance.js';
import type { Edits } from './edits.js';
import type { Severity } from './finding.js';

/** What a finding says about one violation. */
export interface Explanation {
  /** One sentence, with no capital or full stop. */
  readonly cause: string;
  readonly fix: string;
  readonly edits?: Edits;
}

/** One element that breaks a rule. All violations of one rule and severity make one finding. */
export interface Violation {
  readonly rule: string;
  /** The element to change. */
  readonly at: Changeable;
  readonly severity: Severity;
  /**
   * The symptom that this violation can cause: an appearance of the viewport, or a factor that blackens a surface.
   * If that symptom is measured in a blank viewport, the violation becomes an error.
   */
  readonly explains?: Appearance | Factor;
  /** The index of the model instance that it is about. */
  readonly instance?: number;
  /** Working out a fix can be slow, so it is done only for the violations that are reported. */
  explain(): Explanation;
}

/**
 * Returns the first object that has a location in a file. An object made by an attribute or by a shape visual has none.
 */
export function firstInSource<Item extends Changeable[]>(...objects: Item): Item[number] {
  return objects.find(({ location }) => location) ?? objects[0];
}
