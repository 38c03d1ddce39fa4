// Follows a tile's links through the bins of all the jobs that are drawn in order.
import { DRAW_FIRST_SORTED_JOB } from '../records';
import {
  binOf,
  LINK_A,
  LINK_C,
  LINK_LOOK,
  LINK_NEXT,
  LINK_SIZE,
  LINKS_TOGETHER,
  LOOK_FRONT,
  LOOK_JOB,
  LOOK_PASS,
} from './bins';
import { pinInt } from './simd';

let followedTile = 0;

// @inline
export function passOf(link: usize): i32 {
  return load<i32>(load<usize>(link, LINK_LOOK), LOOK_PASS);
}

// @inline
export function frontPassOf(link: usize): i32 {
  return load<i32>(load<usize>(link, LINK_LOOK), LOOK_FRONT);
}

/**
 * Many small models leave a few links in each bin, far apart in memory. WebAssembly cannot prefetch, but reading
 * them all at once lets the cache's misses overlap. An empty bin reads the first bytes of memory, which is harmless.
 */
function warmCache(): void {
  let sum = 0;
  for (let job = 0; job < load<i32>(DRAW_FIRST_SORTED_JOB); job++) {
    const link = load<usize>(binOf(job, followedTile));
    sum ^= load<i32>(link) ^ load<i32>(link + 3 * LINK_SIZE) ^ load<i32>(link + 6 * LINK_SIZE);
  }
  for (let job = 0; job < load<i32>(DRAW_FIRST_SORTED_JOB); job++) {
    let link = load<usize>(binOf(job, followedTile));
    for (let left = 2 * LINKS_TOGETHER; link && left; link = load<usize>(link, LINK_NEXT), left--) {
      sum ^= passOf(link) ^ load<i32>(load<usize>(link, LINK_A)) ^ load<i32>(load<usize>(link, LINK_C));
    }
  }
  pinInt(sum);
}

function firstLinkFrom(job: i32): usize {
  for (; job < load<i32>(DRAW_FIRST_SORTED_JOB); job++) {
    const link = load<usize>(binOf(job, followedTile));
    if (link) return link;
  }
  return 0;
}

/** Starts on a tile. Returns 0 if it has no such links. */
export function firstLinkIn(tile: i32): usize {
  followedTile = tile;
  warmCache();
  return firstLinkFrom(0);
}

/** Goes on from one job's bin to the next, but never into the sorted jobs. */
// @inline
export function nextLink(link: usize): usize {
  const next = load<usize>(link, LINK_NEXT);
  return next ? next : firstLinkFrom(load<i32>(load<usize>(link, LINK_LOOK), LOOK_JOB) + 1);
}
