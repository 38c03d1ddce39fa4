// Walks a tile's bin entries through all the jobs that are drawn in order.
import { DRAW_FIRST_SORTED_JOB, JOB_CHUNK_COUNT } from '../records';
import {
  binOf,
  ENTRIES_AT_ONCE,
  ENTRY_NEXT,
  ENTRY_SIZE,
  ENTRY_STATE,
  jobAt,
  STATE_FLAGS,
  STATE_FRONT_PASS,
  STATE_JOB,
  STATE_PASS,
} from './bins';
import { keepIntOutOfLoop } from './simd';

let currentTile = 0;

// @inline
export function passOf(entry: usize): i32 {
  return load<i32>(load<usize>(entry, ENTRY_STATE), STATE_PASS);
}

// @inline
export function flagsOfEntry(entry: usize): i32 {
  return load<i32>(load<usize>(entry, ENTRY_STATE), STATE_FLAGS);
}

/** The pass that draws the front side of the same model. It is valid only for a pass with BEFORE_FRONT. */
// @inline
export function frontPassOf(entry: usize): i32 {
  return load<i32>(load<usize>(entry, ENTRY_STATE), STATE_FRONT_PASS);
}

// @inline
function jobOf(entry: usize): i32 {
  return load<i32>(load<usize>(entry, ENTRY_STATE), STATE_JOB);
}

// @inline
function isOneChunk(job: i32): bool {
  return load<i32>(jobAt(job), JOB_CHUNK_COUNT) == 1;
}

/**
 * Many small models leave a few entries in each bin, far apart in memory. WebAssembly cannot prefetch, but reading
 * each cache line of those entries first lets the misses overlap. An empty bin reads the first bytes of memory, which
 * is harmless.
 */
function warmCache(): void {
  let sum = 0;
  for (let job = 0; job < load<i32>(DRAW_FIRST_SORTED_JOB); job++) {
    if (isOneChunk(job)) continue;
    const first = load<usize>(binOf(job, currentTile));
    const last = first + ENTRIES_AT_ONCE * ENTRY_SIZE - 4;
    sum ^= load<i32>(first) ^ load<i32>(first + 64) ^ load<i32>(first + 128) ^ load<i32>(last);
  }
  keepIntOutOfLoop(sum);
}

function firstEntryFrom(job: i32): usize {
  for (; job < load<i32>(DRAW_FIRST_SORTED_JOB); job++) {
    const entry = load<usize>(binOf(job, currentTile));
    if (entry) return entry;
  }
  return 0;
}

/** Starts the walk for a tile. Returns its first entry, or 0 if there is none. */
export function firstEntryIn(tile: i32): usize {
  currentTile = tile;
  warmCache();
  return firstEntryFrom(0);
}

/** The next entry, which may be in a later job's bin, or 0 once only sorted jobs remain. */
// @inline
export function nextEntry(entry: usize): usize {
  const next = load<usize>(entry, ENTRY_NEXT);
  return next ? next : firstEntryFrom(jobOf(entry) + 1);
}

/** The first entry after this one that has another pass state. */
export function entryAfterChunk(entry: usize): usize {
  if (isOneChunk(jobOf(entry))) return firstEntryFrom(jobOf(entry) + 1);
  const passState = load<usize>(entry, ENTRY_STATE);
  do entry = nextEntry(entry);
  while (entry && load<usize>(entry, ENTRY_STATE) == passState);
  return entry;
}

/** The first entry from this one on whose pass is `pass` or later. */
export function entryFromPass(entry: usize, pass: i32): usize {
  while (entry && passOf(entry) < pass) entry = entryAfterChunk(entry);
  return entry;
}
