import type { Accessor, Animation, Node } from '@gltf-transform/core';
import { Clip, type ClipChannel } from '../../../animation/clip.js';
import { counted, quote } from '../../../diagnostics/input-error.js';
import type { DependencyObject } from '../../../properties/index.js';
import type { ModelFile } from '../model-file.js';
import { floatsOf } from './vertices.js';

/** The scene's clock counts 100 ns ticks in a double, which is exact for about 28 years. */
const MAX_SECONDS = 9e8;

/** The object that a channel animates, with the count of numbers in one value. Undefined if the scene lacks it. */
export type TargetFinder = (
  node: Node,
  path: string,
) => { target: DependencyObject; width: number } | undefined;

/** Reads and checks a file's animations. */
export function readClips(
  animations: readonly Animation[],
  findTarget: TargetFinder,
  file: ModelFile,
): Clip[] {
  // Many channels may share an accessor, which is then converted and checked only once.
  const [checkedTimes, checkedValues] = [
    new Map<Accessor, Float32Array>(),
    new Map<Accessor, Float32Array>(),
  ];
  return animations.map((animation, index) => {
    const fault = (cause: string) =>
      file.error(`animation ${animation.getName() ? quote(animation.getName()) : index} has ${cause}`);
    const finite = (accessor: Accessor): Float32Array => {
      const numbers = floatsOf(accessor);
      for (let at = 0; at < numbers.length; at++)
        if (!Number.isFinite(numbers[at])) throw fault(`the number ${numbers[at]} in a key`);
      return numbers;
    };
    const ordered = (accessor: Accessor): Float32Array => {
      const times = finite(accessor);
      for (let at = 1; at < times.length; at++)
        if (times[at] < times[at - 1]) throw fault(`a key at ${times[at]} s after one at ${times[at - 1]} s`);
      if (times[times.length - 1] > MAX_SECONDS)
        throw fault(`a key at ${times.at(-1)} s, which is too late to play`);
      return times;
    };

    const channels = new Map<DependencyObject, Map<string, ClipChannel>>();
    for (const channel of animation.listChannels()) {
      const [node, path, sampler] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
      const found = node && path && findTarget(node, path);
      if (!found) continue;
      const [input, output] = [sampler?.getInput(), sampler?.getOutput()];
      if (!sampler || !input || !output) throw fault('a channel with no keys');
      const interpolation = sampler.getInterpolation();
      if (!['STEP', 'LINEAR', 'CUBICSPLINE'].includes(interpolation))
        throw fault(`the unknown interpolation ${quote(interpolation)}`);
      const times = checkedTimes.get(input) ?? ordered(input);
      const values = checkedValues.get(output) ?? finite(output);
      checkedTimes.set(input, times);
      checkedValues.set(output, values);
      const needed = times.length * found.width * (interpolation === 'CUBICSPLINE' ? 3 : 1);
      if (values.length !== needed)
        throw fault(
          `${counted(values.length, 'number')} for ${counted(times.length, `${path} key`)}, and needs ${needed}`,
        );
      if (needed === 0) continue;
      const { target } = found;
      const paths = channels.get(target) ?? new Map<string, ClipChannel>();
      channels.set(target, paths.set(path, { target, path, interpolation, times, values }));
    }
    return new Clip(
      animation.getName(),
      [...channels.values()].flatMap((paths) => [...paths.values()]),
    );
  });
}
