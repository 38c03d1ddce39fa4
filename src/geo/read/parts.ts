import { InputError, type Problem } from '../../diagnostics/index.js';
import { suggestName } from '../../diagnostics/suggest.js';
import { findColumn } from '../layers/columns.js';

/** Chooses which of a source's objects, files or tables to read: the part named after a #, or else the first. */
export function choosePart(
  parts: readonly string[],
  wanted: string | undefined,
  name: string,
): { chosen: string; warnings: Problem[] } {
  if (parts.length === 0) throw new InputError(`${name} has no boundaries in it`);
  const chosen = wanted === undefined ? parts[0] : findColumn(parts, wanted);
  if (chosen === undefined)
    throw new InputError(`${name} has nothing named ${wanted}`, { wayOut: suggestName(wanted ?? '', parts) });
  if (wanted !== undefined || parts.length === 1) return { chosen, warnings: [] };
  const reason = `${name} has ${parts.join(', ')}; this is ${chosen}`;
  return { chosen, warnings: [{ reason, wayOut: `To choose, write ${name}#${parts[1]}.` }] };
}
