import { describeProblem, type Problem, type SourceLocation } from '../../diagnostics/index.js';
import type { Edit } from './edits.js';

export const SEVERITIES = ['error', 'warning', 'note'] as const;
/** How severe a finding is. */
export type Severity = (typeof SEVERITIES)[number];

/** A change that would remove a finding's cause. */
export interface Fix {
  /** What to do, with the values worked out. */
  readonly text: string;
  /** The same change as edits for `applyFix`. There are none if it is unclear where in the XAML the change belongs. */
  readonly edits: readonly Edit[];
}

/** Something in a scene that keeps its picture from being what was meant. It is plain data. */
export interface Finding {
  /** The element to change. Objects made in code have no place. */
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** An error means that the file cannot be drawn, or that this is why a viewport is blank or black. */
  readonly severity: Severity;
  readonly rule: string;
  /** The cause, then the fix's text. */
  readonly message: string;
  readonly cause: string;
  readonly fix?: Fix;
}

/** A location can quote its source text, so it is kept out of the finding, which must stay plain data. */
const locations = new WeakMap<Finding, SourceLocation | undefined>();

/** An error in loading, or one of a scene's warnings, as a finding. */
export function findingOf(
  { reason, wayOut, location }: Problem,
  severity: Severity = 'error',
  rule = 'cannot-load',
  edits: readonly Edit[] = [],
): Finding {
  const { file, line, column } = location ?? {};
  const message = wayOut ? `${reason}. ${wayOut}` : reason;
  const fix = wayOut ? { text: wayOut, edits } : undefined;
  const finding = { file, line, column, severity, rule, message, cause: reason, fix };
  locations.set(finding, location);
  return finding;
}

/** `file:line:column: severity: cause [rule]`, then the source and the fix. */
export function describeFinding(finding: Finding): string {
  const { file, line = 1, column = 1, severity, rule, cause, fix } = finding;
  const location = locations.get(finding) ?? (finding.line && file ? { file, line, column } : undefined);
  const text = describeProblem({ reason: `${cause} [${rule}]`, wayOut: fix?.text, location }, severity);
  return !location && file ? `${file}: ${text}` : text;
}
