// The memory for a batch's triangles and bins, which threads take a page at a time.
import { ARENA_PAGE, DRAW_ARENA, DRAW_ARENA_PAGES, DRAW_PAGES_TAKEN } from '../records';
import { SPARE_PAGE, workspace } from './workspace';

let cursor: usize = 0;
let pageEnd: usize = 0;

export function isArenaFull(): bool {
  return atomic.load<i32>(DRAW_PAGES_TAKEN) > load<i32>(DRAW_ARENA_PAGES);
}

/** A job starts on a page of its own, so whether a batch fits does not depend on the threads. */
export function leavePage(): void {
  cursor = pageEnd = 0;
}

function takePage(): usize {
  const page = atomic.add<i32>(DRAW_PAGES_TAKEN, 1);
  // The batch will be binned again in smaller parts, so what no longer fits only needs somewhere to go.
  const start =
    page < load<i32>(DRAW_ARENA_PAGES) ? load<usize>(DRAW_ARENA) + page * ARENA_PAGE : workspace + SPARE_PAGE;
  pageEnd = start + ARENA_PAGE;
  return start;
}

// @inline
export function allocate(bytes: usize): usize {
  let start = cursor;
  if (start + bytes > pageEnd) start = takePage();
  cursor = start + bytes;
  return start;
}
