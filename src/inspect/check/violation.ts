import type { Changeable } from '../../properties/changeable.js';
import { describePlace, placeOf } from '../place.js';
import type { Edits } from './edits.js';
import type { Severity } from './finding.js';

export interface Explanation {
  /** One sentence, with no capital or full stop. */
  readonly cause: string;
  readonly fix: string;
  readonly edits?: Edits;
}

/** One element that breaks a rule. A viewport's violations of one rule and severity make one finding. */
export interface Violation {
  readonly rule: string;
  readonly at: Changeable;
  /** It becomes an error if the viewport looks as `explains` says. */
  readonly severity: Severity;
  readonly explains?: 'empty' | 'black';
  /** The use of a model that it is about. */
  readonly instance?: number;
  /** Working out a fix can take long, so it is done only for the violations that are explainLight. */
  explain(): Explanation;
}

/** Such as `the SpotLight "lamp" (line 12)`. */
export function nameOf(object: Changeable): string {
  return `the ${describePlace(placeOf(object))}`;
}

/** The first of these that is written in a file, for an object that an attribute or a shape made. */
export function firstInSource(...objects: Changeable[]): Changeable {
  return objects.find(({ location }) => location) ?? objects[0];
}
