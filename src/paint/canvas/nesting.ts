// Brushes can show what they are part of, and share parts until these multiply without end. Recording is
// synchronous, so one account serves a recording and all those that its brushes start.
import type { SourceLocation } from '../../diagnostics/index.js';
import { checkLimit } from '../../diagnostics/limits.js';
import type { DependencyObject } from '../../properties/index.js';
import type { DrawingContext } from '../painter/drawing-context.js';

const beingDrawn = new Set<DependencyObject>();
let depth = 0;
/** Within the outermost brush. */
let parts = 0;

export function brushDepth(): number {
  return depth;
}

export function isBeingDrawn(content: DependencyObject): boolean {
  return beingDrawn.has(content);
}

/** As in WPF, content is left out wherever it would appear within itself. */
export function unlessBeingDrawn(context: DrawingContext, content: DependencyObject, draw: () => void): void {
  // Bounds are gathered without entering brushes.
  if (!context.clip) {
    draw();
    return;
  }
  if (beingDrawn.has(content)) return;
  if (depth > 0) countParts(context, 1, content.location);
  beingDrawn.add(content);
  try {
    draw();
  } finally {
    beingDrawn.delete(content);
  }
}

export function countParts(
  { limits }: DrawingContext,
  count: number,
  location: SourceLocation | undefined,
): void {
  checkLimit(limits, 'drawings', (parts += count), location);
}

export function inBrush({ limits }: DrawingContext, content: DependencyObject, draw: () => void): void {
  if (beingDrawn.has(content)) return;
  checkLimit(limits, 'brushDepth', depth + 1, content.location);
  if (depth++ === 0) parts = 0;
  try {
    draw();
  } finally {
    depth--;
  }
}
