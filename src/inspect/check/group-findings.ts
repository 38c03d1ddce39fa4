import type { Problem, SourceLocation } from '../../diagnostics/index.js';
import { groupsOf } from '../../math/groups.js';
import { selfAndAncestors } from '../../properties/tree.js';
import { formatList } from '../format.js';
import type { Edit } from './edits.js';
import { type Finding, findingOf } from './finding.js';
import type { Violation } from './violation.js';

/** A fix is worked out for no more elements than this. */
const MAX_FIXED = 100;

function distinct<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return groupsOf(items, keyOf).map(([first]) => first);
}

function keyOfPlace({ file, line, column }: SourceLocation): string {
  return `${file}:${line}:${column}`;
}

/** An object with no place in a file gets that of the nearest object that holds it. */
function locationOf({ at }: Violation): SourceLocation | undefined {
  for (const { location } of selfAndAncestors(at)) if (location) return location;
  return undefined;
}

function andMore(others: readonly (SourceLocation | undefined)[]): string {
  const lines = [...new Set(others.flatMap((location) => location?.line ?? []))].sort((a, b) => a - b);
  const where = lines.length ? `, on line${lines.length > 1 ? 's' : ''} ${formatList(lines)}` : '';
  return others.length ? ` (and ${others.length} more like it${where})` : '';
}

function findingFor(violations: readonly Violation[]): Finding {
  const explanations = violations.slice(0, MAX_FIXED).map((each) => each.explain());
  const all = explanations.flatMap((explanation) => explanation.edits ?? [undefined]);
  // Two violations may change one property of a shared element, and then only the first edit is kept.
  const keyOf = (edit: Edit): string => keyOfPlace(edit) + ('property' in edit ? edit.property : edit.action);
  const edits = all.every((edit) => edit !== undefined) ? distinct(all, keyOf) : [];
  const [[location, ...others], [{ cause, fix }], [{ severity, rule }]] = [
    violations.map(locationOf),
    explanations,
    violations,
  ];
  return findingOf({ reason: cause + andMore(others), wayOut: fix, location }, severity, rule, edits);
}

/** One finding for each rule and severity, placed at its first element. */
export function groupViolations(violations: Iterable<Violation>): Finding[] {
  // Each use of a template makes new objects, but they share one place in the file and count once.
  const elementOf = ({ at }: Violation): unknown => (at.location ? keyOfPlace(at.location) : at);
  return groupsOf(violations, ({ severity, rule }) => severity + rule).map((group) =>
    findingFor(distinct(group, elementOf)),
  );
}

/** Warnings that differ only in names make one finding, which lists their lines. A warning with no line stays alone. */
export function groupWarnings(warnings: readonly Problem[]): Finding[] {
  const kindOf = ({ reason, location }: Problem): string =>
    !location ? reason : reason.replace(/"[^"]*"|\S*[A-Z]\S*/g, '').split(': ')[0];
  return groupsOf(warnings, kindOf).map(([{ reason, wayOut, location }, ...others]) =>
    findingOf(
      { reason: reason + andMore(others.map((other) => other.location)), wayOut, location },
      'warning',
      'passed-over',
    ),
  );
}
