// The arena holds a batch's shaded vertices and bin entries. Each thread takes a page at a time and allocates
// within that page.
import { ARENA_PAGE, DRAW_ARENA, DRAW_ARENA_PAGES, DRAW_PAGES_TAKEN } from '../records';
import { SPARE_PAGE, workspace } from './workspace';

let cursor: usize = 0;
let pageEnd: usize = 0;

/** Whether the threads have asked for more pages than the arena has. */
export function isArenaFull(): bool {
  return atomic.load<i32>(DRAW_PAGES_TAKEN) > load<i32>(DRAW_ARENA_PAGES);
}

/** Each job starts a new page, so that whether a batch fits does not depend on how jobs fall to threads. */
export function startNewPage(): void {
  cursor = pageEnd = 0;
}

function takePage(): usize {
  const page = atomic.add<i32>(DRAW_PAGES_TAKEN, 1);
  // If the arena is full, the host will bin the batch again in smaller parts. Until then, writes go to a spare
  // page.
  const start =
    page < load<i32>(DRAW_ARENA_PAGES) ? load<usize>(DRAW_ARENA) + page * ARENA_PAGE : workspace + SPARE_PAGE;
  pageEnd = start + ARENA_PAGE;
  return start;
}

/** Allocates from this thread's current page, or from a new page if that is full. Returns the address. */
// @inline
export function allocate(bytes: usize): usize {
  let start = cursor;
  if (start + bytes > pageEnd) start = takePage();
  cursor = start + bytes;
  return start;
}
