import { Timeline } from '../../src/animation/index.js';
import { selfAndDescendants } from '../../src/properties/tree.js';
import { assetsIn } from '../../src/scene/asset/options.js';
import type { Scene } from '../../src/xaml/scene.js';
import { attempt, byId, onClick } from '../page.js';
import type { Preview } from '../preview.js';

/** The scrubber's length for a scene that never ends and has no timeline with a duration. */
const DEFAULT_SECONDS = 10;

/** The time until every animation has ended or, in a scene that never ends, one cycle of the longest timeline. */
function lengthOf({ clock, root }: Scene): number {
  if (clock.dispatcher?.isStateful) return Math.max(DEFAULT_SECONDS, clock.end < Infinity ? clock.end : 0);
  if (clock.end < Infinity) return clock.end;
  let longest = Math.max(0, ...assetsIn(root).map((asset) => asset.currentAnimation?.duration ?? 0));
  for (const node of selfAndDescendants(root)) {
    if (!(node instanceof Timeline) || typeof node.duration.value === 'string') continue;
    const round = (node.duration.value.totalSeconds * (node.autoReverse ? 2 : 1)) / node.speedRatio;
    longest = Math.max(longest, (node.beginTime?.totalSeconds ?? 0) + round);
  }
  return longest || DEFAULT_SECONDS;
}

/** The play button and the scrubber. `onSeek` is called when the time has stopped somewhere new. */
export function startTimeline(preview: Preview, onSeek: () => void): void {
  const { element } = preview;
  const [play, slider] = [byId('play', HTMLButtonElement), byId('time', HTMLInputElement)];
  let length = 0;
  let measured: { scene?: Scene; schedulings?: number } = {};

  const update = () => {
    const scene = preview.shown?.scene;
    const { time = 0, schedulings, isRunning } = scene?.clock ?? {};
    if (scene !== measured.scene || schedulings !== measured.schedulings)
      length = scene ? lengthOf(scene) : 0;
    measured = { scene, schedulings };
    play.disabled = slider.disabled = length === 0;
    play.ariaPressed = String(!element.paused && Boolean(isRunning));
    slider.max = String(length);
    slider.valueAsNumber = isRunning && time > length ? time % length : time;
    byId('clock').textContent = `${time.toFixed(2)} s`;
  };
  const stop = () => {
    preview.pause();
    onSeek();
  };

  preview.addEventListener('change', update);
  element.presenter?.addEventListener('draw', update);
  slider.addEventListener('input', () => {
    const seconds = slider.valueAsNumber;
    stop();
    attempt(() => preview.seek(seconds));
    attempt(update);
  });
  onClick('play', () => {
    const scene = preview.shown?.scene;
    if (play.ariaPressed === 'true') stop();
    else {
      if (!scene?.clock.isRunning) preview.seek(0);
      element.play();
    }
    update();
  });
}
