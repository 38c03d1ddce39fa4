// Cuts a scene down while it still disagrees with WPF. The oracle is slow to start, so our own picture
// picks the cuts, and each round asks the oracle about every scene at once.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { differences } from '../../test/support/compare.js';
import { draw, judge } from './judge.js';
import { elementsIn, toXaml } from './markup.js';
import { askWpf, CACHE } from './oracle.js';

/** Of the wrong pixels: a harmless cut changes fewer in our picture. */
const HARMLESS_SHARE = 0.02;
const TRIES_PER_ROUND = 4;
const MOST_CAUSES = 2;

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

function withCuts(original, numbers) {
  const scene = structuredClone(original);
  const cuts = cutsOf(scene.root);
  for (const number of numbers) cuts[number]();
  return scene;
}

async function ourPicture(scene, backend) {
  const file = join(CACHE, `trial-${process.pid}.xaml`);
  await writeFile(file, toXaml(scene.root));
  return (await draw(file, scene, backend)).picture;
}

const countOf = (mask) => mask.reduce((sum, isSet) => sum + isSet, 0);

/** The numbers of the cuts that leave the wrong pixels of our picture alone, and so are unlikely to be the cause. */
async function harmlessCuts({ scene: original, ours, wrong }, backend) {
  const scene = structuredClone(original);
  const harmless = [];
  let text = toXaml(scene.root);
  for (const [number, cut] of cutsOf(scene.root).entries()) {
    const undo = cut();
    const shorter = toXaml(scene.root);
    const after = shorter !== text && (await ourPicture(scene, backend));
    const changed = after && differences(ours, after).map((level, at) => level > 2 && wrong[at]);
    if (changed && countOf(changed) < HARMLESS_SHARE * countOf(wrong)) {
      harmless.push(number);
      text = shorter;
    } else undo();
  }
  return harmless;
}

/** Finds the cuts that are harmless to us but not to WPF. With the first `kept` it disagrees; with `lost`, not. */
class Search {
  kept = 0;
  lost = Infinity;
  causes = 0;

  constructor(original, cuts) {
    Object.assign(this, { original, cuts, smallest: original });
  }

  /** How many of the cuts to try next. */
  get counts() {
    const { kept, lost, cuts } = this;
    if (kept === cuts.length || this.causes > MOST_CAUSES) return [];
    if (lost === Infinity) return [cuts.length];
    const step = (lost - kept) / (TRIES_PER_ROUND + 1);
    const counts = Array.from({ length: TRIES_PER_ROUND }, (_, i) => Math.ceil(kept + (i + 1) * step));
    return [...new Set(counts)].filter((count) => count < lost);
  }

  sceneWith(count) {
    return withCuts(this.original.scene, this.cuts.slice(0, count));
  }

  async takeAnswers(backend) {
    for (const count of this.counts) {
      const judgement = await judge(this.sceneWith(count), backend);
      const stillWrong = judgement.wrong?.map((isWrong, at) => isWrong & this.original.wrong[at]) ?? [];
      if (countOf(stillWrong) < countOf(this.original.wrong) / 2) {
        this.lost = count;
        break;
      }
      [this.kept, this.smallest] = [count, judgement];
    }
    if (this.lost > this.kept + 1) return;
    this.cuts.splice(this.kept, 1);
    this.lost = Infinity;
    this.causes++;
  }
}

/** Takes judgements of 'different', each with its `scene`, and gives those of the smallest such scenes found. */
export async function shrink(judgements, backend) {
  const searches = [];
  for (const judgement of judgements)
    searches.push(new Search(judgement, judgement.wrong ? await harmlessCuts(judgement, backend) : []));
  for (let open; (open = searches.filter(({ counts }) => counts.length)).length;) {
    await askWpf(open.flatMap((search) => search.counts.map((count) => search.sceneWith(count))));
    for (const search of open) await search.takeAnswers(backend);
  }
  return searches.map(({ smallest }) => smallest);
}
