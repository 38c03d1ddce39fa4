import { load, render } from 'viewport3d/node';
import { comparePictures, differences } from '../../test/support/compare.js';
import { CHANNELS } from '../../test/support/pictures.js';
import { elementsIn } from './markup.js';
import { answerOfWpf, CACHE } from './oracle.js';

/** Our picture of the scene in `file`, or the `failure` that took its place. */
export async function draw(file, { width, height, time, aliased }, backend) {
  try {
    const scene = await load(file, { root: CACHE });
    return { picture: await render(scene, { width, height, time, aliased, backend, threads: 1 }) };
  } catch (error) {
    return { failure: error.message };
  }
}

const hasBitmap = ({ root }) =>
  elementsIn(root).some(({ properties }) => /\.png$/.test(properties.ImageSource ?? properties.Source));

/** By the rule of the rule scenes: 'match', 'minified' for a match at quarter size only, or 'different'. */
export function compare(scene, wpf, ours) {
  const mismatch = comparePictures(wpf, ours);
  if (!mismatch) return { scene, verdict: 'match' };
  const isLoose = hasBitmap(scene) && !comparePictures(wpf, ours, { minified: true });
  return { scene, verdict: isLoose ? 'minified' : 'different', ...mismatch, wpf, ours };
}

/** Holds a back end against what WPF has drawn. The verdict is 'refused' if WPF threw. */
export async function judge(scene, backend) {
  const { file, picture: wpf, refusal } = await answerOfWpf(scene);
  if (refusal) return { scene, verdict: 'refused', reason: refusal.trim() };
  const { picture: ours, failure } = await draw(file, scene, backend);
  return failure ? { scene, verdict: 'different', reason: failure } : compare(scene, wpf, ours);
}

/** The share of the pixels that the scene's viewports change. */
export async function coveredShare(scene) {
  const { file } = await answerOfWpf(scene);
  const { width, height, time, aliased } = scene;
  const loaded = await load(file, { root: CACHE });
  const options = { width, height, time, aliased, threads: 1 };
  const whole = await render(loaded, options);
  loaded.root.children.clear();
  const bare = await render(loaded, options);
  return differences(whole, bare).filter((level) => level > 2).length / (whole.data.length / CHANNELS);
}
