// The animations of model files. Their keys are flat arrays, because a clip may have hundreds of thousands.
import { Quaternion, Vector3D } from '../math/index.js';
import type { DependencyObject } from '../properties/index.js';
import { TICKS_PER_SECOND } from '../properties/scene-clock.js';
import type { AssetAnimation } from '../scene/asset/model-asset.js';
import { Clock, Track } from './clock.js';
import { Playback } from './playback.js';
import { ParallelTimeline } from './timeline.js';
import { TimeSpan } from './times.js';

/** The keys of one property, as glTF holds them. */
export interface ClipChannel {
  /** A NodeTransform3D or, for weights, a Deformer. */
  readonly target: DependencyObject;
  readonly path: 'translation' | 'rotation' | 'scale' | 'weights';
  readonly interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
  /** In seconds. There is at least one, and they never decrease. */
  readonly times: Float32Array;
  /** A value for each time. In a cubic spline, each value lies between its incoming and its outgoing tangent. */
  readonly values: Float32Array;
}

/** The index of the last key at or before `time`, or 0 if there is none. */
function keyAt(times: Float32Array, time: number): number {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

function rotationOf([x, y, z, w]: readonly number[]): Quaternion {
  const length = Math.hypot(x, y, z, w);
  return length > 0 ? new Quaternion(x / length, y / length, z / length, w / length) : Quaternion.identity;
}

/** A channel's value at a time. Before its first key and after its last, the channel holds that key's value. */
function sample({ path, interpolation, times, values }: ClipChannel, seconds: number): unknown {
  // The times are 32-bit, so a key at 0.1 s must be compared with the 32-bit 0.1.
  const key = keyAt(times, Math.fround(seconds));
  const isCubic = interpolation === 'CUBICSPLINE';
  const stride = values.length / times.length;
  const width = isCubic ? stride / 3 : stride;
  const start = key * stride + (isCubic ? width : 0);
  const span = times[key + 1] - times[key];
  const t = interpolation !== 'STEP' && span > 0 ? Math.max((seconds - times[key]) / span, 0) : 0;
  const parts = new Array<number>(width);
  for (let part = 0; part < width; part++) parts[part] = values[start + part];
  if (t > 0 && !isCubic && path === 'rotation')
    return Quaternion.slerp(rotationOf(parts), rotationOf([...values.subarray(start + 4, start + 8)]), t);
  for (let part = 0, at = start; t > 0 && part < width; part++, at++) {
    const change = values[at + stride] - values[at];
    if (!isCubic) parts[part] += t * change;
    else {
      const slopes = (1 - t) * values[at + width] - t * values[at + 2 * width];
      parts[part] += t * t * (3 - 2 * t) * change + span * t * (1 - t) * slopes;
    }
  }
  if (path === 'weights') return parts;
  return path === 'rotation' ? rotationOf(parts) : new Vector3D(parts[0], parts[1], parts[2]);
}

class ChannelTrack extends Track {
  constructor(
    timeline: ParallelTimeline,
    duration: number,
    private readonly channel: ClipChannel,
  ) {
    super(timeline, duration);
  }

  valueFrom(): unknown {
    return sample(this.channel, this.time / TICKS_PER_SECOND);
  }
}

/** Channels that play together. No two of them animate the same property. */
export class Clip implements AssetAnimation {
  readonly duration: number;

  constructor(
    readonly name: string,
    readonly channels: readonly ClipChannel[],
  ) {
    this.duration = channels.reduce((last, { times }) => Math.max(last, times[times.length - 1]), 0);
  }

  play(anchor: DependencyObject, time: number, loops: boolean): () => void {
    // Rounding up makes the clip reach its last key.
    const ticks = Math.ceil(this.duration * TICKS_PER_SECOND);
    const once = new ParallelTimeline();
    const tracks = this.channels.map((channel) => new ChannelTrack(once, ticks, channel));
    const playback = new Playback({
      root: new Clock(loops ? new ParallelTimeline({ repeatBehavior: 'Forever' }) : once, ticks, tracks),
      tracks: new Map(
        this.channels.map(({ target, path }, index) => [
          target.cell(target.propertyNamed(path)),
          [tracks[index]],
        ]),
      ),
      anchors: [anchor],
      handoff: 'SnapshotAndReplace',
      layer: 0,
    });
    if (time > 0) playback.seek(TimeSpan.fromSeconds(time));
    return () => playback.remove();
  }
}
