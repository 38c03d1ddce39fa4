import type { Problem } from '../diagnostics/input-error.js';
import type { Changeable } from './changeable.js';
import { selfAndDescendants } from './tree.js';

const warnings = new WeakMap<Changeable, Map<unknown, Problem>>();
/** Until the first warning there is no need to search a tree, which takes longer than drawing it. */
let hasAny = false;

/** Notes something that WPF would draw on past. A later call with the same `subject` replaces or withdraws it. */
export function setWarning(object: Changeable, subject: unknown, problem: Problem | undefined): void {
  if (!problem) warnings.get(object)?.delete(subject);
  else {
    hasAny = true;
    const own = warnings.get(object) ?? new Map<unknown, Problem>();
    warnings.set(object, own.set(subject, { ...problem, location: problem.location ?? object.location }));
  }
}

/** The warnings that stand now, on `root` and all that it holds. The uses of one template share theirs. */
export function collectWarnings(root: Changeable): Problem[] {
  if (!hasAny) return [];
  const all = [...selfAndDescendants(root)].flatMap((node) => [...(warnings.get(node)?.values() ?? [])]);
  const keyOf = ({ location: at, reason }: Problem): string =>
    [at?.file, at?.line, at?.column, reason].join();
  return [...new Map(all.map((problem) => [keyOf(problem), problem])).values()];
}
