import { listed } from '../words.js';
import type { Case } from './case.js';
import type { Edit } from './edits.js';
import { type Finding, findingOf } from './finding.js';

/** A fix is worked out for no more elements than this. */
const MOST_FIXED = 100;

function findingFor(cases: readonly Case[]): Finding {
  const [first, ...others] = cases;
  const tellings = cases.slice(0, MOST_FIXED).map((each) => each.tell());
  const edits = tellings.flatMap((telling) => telling.edits ?? [undefined]);
  // Two cases may change one property of a shared element, and then the first has its way.
  const keyOf = (edit: Edit): string =>
    [edit.file, edit.line, edit.column, 'property' in edit ? edit.property : edit.action].join();
  const keys = new Set<string>();
  const isWhole = edits.every((edit) => edit !== undefined);
  const distinct = isWhole ? edits.filter((edit) => keys.size < keys.add(keyOf(edit)).size) : [];

  const lines = [...new Set(others.flatMap(({ at }) => at.location?.line ?? []))].sort((a, b) => a - b);
  const where = lines.length ? `, on line${lines.length > 1 ? 's' : ''} ${listed(lines)}` : '';
  const more = others.length ? ` (and ${others.length} more like it${where})` : '';
  const [{ cause, fix }] = tellings;
  return findingOf(
    { reason: cause + more, wayOut: fix, location: first.at.location },
    first.severity,
    first.rule,
    distinct,
  );
}

/** One finding for each rule and severity, placed at its first element. */
export function gather(cases: Iterable<Case>): Finding[] {
  const groups = new Map<string, Map<unknown, Case>>();
  for (const each of cases) {
    const key = `${each.severity} ${each.rule}`;
    const group = groups.get(key) ?? new Map<unknown, Case>();
    // The uses of a template are different objects with one place.
    const { location } = each.at;
    const place = location ? `${location.file}:${location.line}:${location.column}` : each.at;
    groups.set(key, group.has(place) ? group : group.set(place, each));
  }
  return [...groups.values()].map((group) => findingFor([...group.values()]));
}
