import { InputError } from '../../diagnostics/index.js';
import { clockOf } from '../../properties/scene-clock.js';
import { collectWarnings } from '../../properties/warnings.js';
import type { Backend, Frame } from '../../render/frame/frame.js';
import { fillTextures } from '../../paint/textures/deferred.js';
import type { DrawOptions } from '../../pipeline/draw-options.js';
import type { Renderable } from '../../pipeline/renderable.js';
import { Scene } from '../../xaml/scene.js';
import type { ViewportSnapshot } from '../snapshot.js';
import { Inspection } from '../inspection.js';
import type { Violation } from './violation.js';
import { checkViewport } from './check-viewport.js';
import { type Finding, findingOf, SEVERITIES } from './finding.js';
import { groupViolations, groupWarnings } from './group-findings.js';
import { checkAnimations } from './rules/animation.js';
import { onlyAdds } from './rules/layering.js';
import { checkSizes } from './rules/viewports.js';
import { planVisibility, type Visibility } from './visibility.js';

/** A scene that fades or flies in is looked at again after so many seconds. */
const LATER_LOOKS = [0.7, 2.3, 7.1];

/** The Frames beneath which the picture is white, so that added light cannot show. */
async function framesOnWhite(inspection: Inspection, backend: Backend): Promise<Set<Frame | undefined>> {
  const frames = new Set<Frame | undefined>();
  if (!inspection.snapshots.some(({ painted }) => painted.some(onlyAdds))) return frames;
  await inspection.draw(backend, (frame, pixelAt) => {
    const { left, top, right, bottom } = frame.clip;
    if (pixelAt((left + right) >> 1, (top + bottom) >> 1).every((level) => level > 250)) frames.add(frame);
  });
  return frames;
}

async function measureAll(inspection: Inspection, backend: Backend): Promise<(Visibility | undefined)[]> {
  const plans = inspection.withScene(() => inspection.snapshots.map(planVisibility));
  const measured = [];
  for (const [index, { frame }] of inspection.snapshots.entries()) {
    inspection.options.signal?.throwIfAborted();
    for (const request of frame ? fillTextures(frame) : []) await backend.draw(...request);
    measured.push(await plans[index]?.(backend));
  }
  return measured;
}

async function blanknessOf(
  visibility: Visibility | undefined,
  isOnWhite: boolean,
): Promise<Violation['explains']> {
  const colors = (await visibility?.colors()) ?? new Uint32Array(0);
  if (colors.every((color) => (isOnWhite ? color >>> 24 : color) === 0)) return 'empty';
  return colors.every((color) => (color & 0xfcfcfc) === 0) ? 'black' : undefined;
}

async function showsLater(
  source: Renderable,
  { options, content }: Inspection,
  { viewport }: ViewportSnapshot,
  backend: Backend,
  isOnWhite: boolean,
): Promise<boolean> {
  for (const delay of clockOf(content).isRunning ? LATER_LOOKS : []) {
    const later = await Inspection.of(source, { ...options, time: (options.time ?? 0) + delay });
    const index = later.snapshots.findIndex((snapshot) => snapshot.viewport === viewport);
    if (!(await blanknessOf((await measureAll(later, backend))[index], isOnWhite))) return true;
  }
  return false;
}

async function findAll(source: Renderable, backend: Backend, options: DrawOptions): Promise<Finding[]> {
  const inspection = await Inspection.of(source, options);
  const { root, snapshots } = inspection;
  const measured = await measureAll(inspection, backend);
  const onWhite = await framesOnWhite(inspection, backend);
  const found = inspection.withScene(() =>
    snapshots.map((snapshot, index) => checkViewport(snapshot, measured[index], onWhite.has(snapshot.frame))),
  );
  for (const [index, violations] of found.entries()) {
    const [snapshot, isOnWhite] = [snapshots[index], onWhite.has(snapshots[index].frame)];
    const blankness =
      violations.some(({ explains }) => explains) && (await blanknessOf(measured[index], isOnWhite));
    if (!violations.some(({ explains }) => explains === blankness && explains)) continue;
    if (await showsLater(source, inspection, snapshot, backend, isOnWhite)) continue;
    found[index] = violations.map((each) =>
      each.explains === blankness ? { ...each, severity: 'error' } : each,
    );
  }
  return inspection.withScene(() => {
    const subject = inspection.content;
    const warnings = source instanceof Scene ? source.warnings : collectWarnings(subject);
    return [
      ...groupViolations(checkSizes(root, snapshots.length === 0)),
      ...groupWarnings(warnings),
      ...groupViolations(found.flat()),
      ...groupViolations(checkAnimations(subject)),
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
