import { InputError } from '../../diagnostics/index.js';
import { clockOf } from '../../properties/scene-clock.js';
import { collectWarnings } from '../../properties/warnings.js';
import type { Backend, Frame } from '../../render/frame/frame.js';
import { fillTextures } from '../../paint/textures/deferred.js';
import { type DrawOptions, type Renderable, subjectOf } from '../../pipeline/look.js';
import { Scene } from '../../xaml/scene.js';
import type { Shot } from '../shot.js';
import { Sitting } from '../sitting.js';
import type { Case } from './case.js';
import { checkViewport } from './check-viewport.js';
import { type Finding, findingOf, SEVERITIES } from './finding.js';
import { gather, gatherWarnings } from './gather.js';
import { checkAnimations } from './rules/animation.js';
import { onlyAdds } from './rules/layering.js';
import { checkSizes } from './rules/viewports.js';
import { planSurvey, type Survey } from './survey.js';

/** A scene that fades or flies in is looked at again after so many seconds. */
const LATER_LOOKS = [0.7, 2.3, 7.1];

/** The Frames beneath which the picture is white, so that added light cannot show. */
async function framesOnWhite(sitting: Sitting, backend: Backend): Promise<Set<Frame | undefined>> {
  const frames = new Set<Frame | undefined>();
  if (!sitting.shots.some(({ painted }) => painted.some(onlyAdds))) return frames;
  await sitting.draw(backend, (frame, pixelAt) => {
    const { left, top, right, bottom } = frame.clip;
    if (pixelAt((left + right) >> 1, (top + bottom) >> 1).every((level) => level > 250)) frames.add(frame);
  });
  return frames;
}

async function surveyAll(sitting: Sitting, backend: Backend): Promise<(Survey | undefined)[]> {
  const plans = sitting.look(() => sitting.shots.map(planSurvey));
  const surveys = [];
  for (const [index, { frame }] of sitting.shots.entries()) {
    sitting.options.signal?.throwIfAborted();
    for (const request of frame ? fillTextures(frame) : []) await backend.draw(...request);
    surveys.push(await plans[index]?.(backend));
  }
  return surveys;
}

async function blanknessOf(survey: Survey | undefined, isOnWhite: boolean): Promise<Case['explains']> {
  const colors = (await survey?.colors()) ?? new Uint32Array(0);
  if (colors.every((color) => (isOnWhite ? color >>> 24 : color) === 0)) return 'empty';
  return colors.every((color) => (color & 0xfcfcfc) === 0) ? 'black' : undefined;
}

async function showsLater(
  source: Renderable,
  { options, root }: Sitting,
  { viewport }: Shot,
  backend: Backend,
  isOnWhite: boolean,
): Promise<boolean> {
  for (const delay of clockOf(subjectOf(root)).isRunning ? LATER_LOOKS : []) {
    const later = await Sitting.of(source, { ...options, time: (options.time ?? 0) + delay });
    const index = later.shots.findIndex((shot) => shot.viewport === viewport);
    if (!(await blanknessOf((await surveyAll(later, backend))[index], isOnWhite))) return true;
  }
  return false;
}

async function findAll(source: Renderable, backend: Backend, options: DrawOptions): Promise<Finding[]> {
  const sitting = await Sitting.of(source, options);
  const { root, shots } = sitting;
  const surveys = await surveyAll(sitting, backend);
  const onWhite = await framesOnWhite(sitting, backend);
  const found = sitting.look(() =>
    shots.map((shot, index) => checkViewport(shot, surveys[index], onWhite.has(shot.frame))),
  );
  for (const [index, cases] of found.entries()) {
    const [shot, isOnWhite] = [shots[index], onWhite.has(shots[index].frame)];
    const blankness =
      cases.some(({ explains }) => explains) && (await blanknessOf(surveys[index], isOnWhite));
    if (!cases.some(({ explains }) => explains === blankness && explains)) continue;
    if (await showsLater(source, sitting, shot, backend, isOnWhite)) continue;
    found[index] = cases.map((each) => (each.explains === blankness ? { ...each, severity: 'error' } : each));
  }
  return sitting.look(() => {
    const subject = subjectOf(root);
    const warnings = source instanceof Scene ? source.warnings : collectWarnings(subject);
    return [
      ...gather(checkSizes(root, shots.length === 0)),
      ...gatherWarnings(warnings),
      ...gather(found.flat()),
      ...gather(checkAnimations(subject)),
    ];
  });
}

/** Why the picture that `render` makes with these options may not be what was meant: the gravest first. */
export async function check(
  source: Renderable,
  backend: Backend,
  options: DrawOptions = {},
): Promise<Finding[]> {
  try {
    const findings = await findAll(source, backend, options);
    return findings.sort(
      (first, second) => SEVERITIES.indexOf(first.severity) - SEVERITIES.indexOf(second.severity),
    );
  } catch (error) {
    // A fault with a place is the scene's, such as a storyboard's target. Any other is the caller's.
    if (error instanceof InputError && error.location) return [findingOf(error)];
    throw error;
  }
}
