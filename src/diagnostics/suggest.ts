import { distance } from 'fastest-levenshtein';

const LISTED_NAMES = 12;
const LONGEST_COMPARED = 100;

/** The known name that `written` is most likely a misspelling of. */
export function nearestName(written: string, known: Iterable<string>): string | undefined {
  const wanted = written.slice(0, LONGEST_COMPARED).toLowerCase();
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(wanted.length / 3)) + 1;
  for (const name of known) {
    const edits = distance(wanted, name.toLowerCase());
    if (edits < least) [nearest, least] = [name, edits];
  }
  return nearest;
}

/** Advice for an unknown name: the nearest known name, or else a list of the choices. */
export function suggestName(written: string, known: Iterable<string>): string | undefined {
  const names = [...known];
  const nearest = nearestName(written, names);
  return nearest === undefined ? listNames(names) : `Did you mean ${nearest}?`;
}

/** Advice that lists the first few choices. */
export function listNames(names: readonly string[]): string | undefined {
  if (!names.length) return undefined;
  const more = names.length > LISTED_NAMES ? `, and ${names.length - LISTED_NAMES} more` : '';
  return `The choices are ${names.slice(0, LISTED_NAMES).join(', ')}${more}.`;
}
