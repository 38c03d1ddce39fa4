// Cuts a scene down while it still disagrees with WPF. The oracle is slow to start, so each round asks it
// about several cuts of every scene at once.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { draw, judge } from './judge.js';
import { elementsIn, toXaml } from './markup.js';
import { askWpf, CACHE } from './oracle.js';
import { differences } from '../../test/support/compare.js';

const TRIES_PER_ROUND = 6;
const MOST_ROUNDS = 5;

/** Each way to make the scene smaller, as a function that does it in place and returns how to undo it. */
function cutsOf(root) {
  const without = (owner, key, item) => () => {
    const before = owner[key];
    owner[key] = before.filter((other) => other !== item);
    return () => (owner[key] = before);
  };
  const unset = (owner, key) => () => {
    const before = owner[key];
    delete owner[key];
    return () => (owner[key] = before);
  };
  return elementsIn(root).flatMap((parent) => [
    ...parent.children.map((child) => without(parent, 'children', child)),
    ...Object.entries(parent.properties).flatMap(([name, value]) =>
      Array.isArray(value)
        ? value.map((item) => without(parent.properties, name, item))
        : [unset(parent.properties, name)],
    ),
  ]);
}

async function ourPicture(scene, backend) {
  const file = join(CACHE, `trial-${process.pid}.xaml`);
  await writeFile(file, toXaml(scene.root));
  return (await draw(file, scene, backend)).picture;
}

/**
 * Makes every cut that `isAllowed`, given its number and the share of the wrong pixels that it changes in
 * our picture. What leaves those pixels alone is unlikely to be the cause, and costs no oracle to find.
 */
async function cutDown({ scene: original, ours, wrong }, backend, isAllowed) {
  const scene = structuredClone(original);
  const wrongCount = wrong.reduce((sum, isWrong) => sum + isWrong);
  let [before, text] = [ours, toXaml(scene.root)];
  for (const [index, cut] of cutsOf(scene.root).entries()) {
    const undo = cut();
    const shorter = toXaml(scene.root);
    const after = shorter !== text && (await ourPicture(scene, backend));
    const changed = after && differences(before, after).filter((level, at) => level > 2 && wrong[at]).length;
    if (after && isAllowed(index, changed / wrongCount)) [before, text] = [after, shorter];
    else undo();
  }
  return scene;
}

const lengthOf = ({ root }) => toXaml(root).length;

/** The first round makes all the harmless cuts. Later ones try shares of them, in case one hid the cause. */
async function triesFor(smallest, backend, round) {
  const tries = [];
  for (let turn = 0; turn < (round ? TRIES_PER_ROUND : 1); turn++) {
    const isSpared = (index) => round > 0 && (index + turn) % (2 + (turn % 3)) === 0;
    tries.push(
      await cutDown(smallest, backend, (index, changed) => changed < 0.2 && !isSpared(index + round)),
    );
  }
  return tries.filter((scene) => lengthOf(scene) < lengthOf(smallest.scene));
}

/** Takes judgements of 'different', each with its `scene`, and gives those of the smallest such scenes found. */
export async function shrink(judgements, backend) {
  const smallest = [...judgements];
  let open = [...smallest.keys()].filter((index) => smallest[index].wrong);
  for (let round = 0; round < MOST_ROUNDS && open.length; round++) {
    const tries = new Map();
    for (const index of open) tries.set(index, await triesFor(smallest[index], backend, round));
    await askWpf([...tries.values()].flat());
    for (const [index, scenes] of tries) {
      for (const scene of scenes) {
        const judgement = await judge(scene, backend);
        const isSmaller = lengthOf(scene) < lengthOf(smallest[index].scene);
        if (judgement.verdict === 'different' && judgement.wrong && isSmaller)
          smallest[index] = { ...judgement, scene };
      }
    }
    open = open.filter(
      (index) => tries.get(index).length && (round > 0 || smallest[index] === judgements[index]),
    );
  }
  return smallest;
}
