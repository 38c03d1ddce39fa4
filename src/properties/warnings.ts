import type { Problem } from '../diagnostics/input-error.js';
import type { Changeable } from './changeable.js';
import { selfAndDescendants } from './tree.js';

/** Lets `collectWarnings` skip its search, which takes longer than drawing, until some object has a warning. */
let hasAny = false;

/**
 * Sets a warning about a fault that does not stop the picture. A later call with the same `subject` replaces the
 * warning, or withdraws it if `problem` is undefined.
 */
export function setWarning(object: Changeable, subject: unknown, problem: Problem | undefined): void {
  if (!problem) object.extras?.warnings?.delete(subject);
  else {
    hasAny = true;
    const own = (object.ownExtras().warnings ??= new Map<unknown, Problem>());
    own.set(subject, { ...problem, location: problem.location ?? object.location });
  }
}

/**
 * The current warnings of `root` and all that it holds. Identical warnings, as from each use of a template, count once.
 */
export function collectWarnings(root: Changeable): Problem[] {
  if (!hasAny) return [];
  const all = [...selfAndDescendants(root)].flatMap((node) => [...(node.extras?.warnings?.values() ?? [])]);
  const keyOf = ({ location: at, reason }: Problem): string =>
    [at?.file, at?.line, at?.column, reason].join();
  return [...new Map(all.map((problem) => [keyOf(problem), problem])).values()];
}
