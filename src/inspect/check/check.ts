// `check` draws the picture, measures what each viewport shows, and then applies the rules in rules/.
import { InputError } from '../../diagnostics/index.js';
import type { DrawOptions } from '../../pipeline/draw-options.js';
import type { Renderable } from '../../pipeline/renderable.js';
import { usesStudio } from '../../pipeline/source.js';
import { layOutWindow } from '../../pipeline/window.js';
import { clockOf } from '../../properties/scene-clock.js';
import { collectWarnings } from '../../properties/warnings.js';
import type { Backend } from '../../render/frame/frame.js';
import type { ViewportContent } from '../../scene/visuals.js';
import { Scene } from '../../xaml/scene.js';
import { Inspection } from '../inspection.js';
import { type ObservedPicture, observePicture } from './appearance.js';
import { checkViewport } from './check-viewport.js';
import { type Finding, findingOf, SEVERITIES } from './finding.js';
import { groupViolations, groupWarnings } from './group-findings.js';
import { inModelTerms } from './model-advice.js';
import { checkAnimations } from './rules/animation.js';
import { findHiders, hasNoSize, noSize, noViewport, viewportsIn } from './rules/viewports.js';
import type { Violation } from './violation.js';
import { measureVisibility } from './visibility.js';

/** A scene may fade or fly in, so a blank viewport is looked at again after this many seconds. */
const LATER_TIMES = [0.7, 2.3, 7.1];

/**
 * Turns off the studio's own additions, which are drawn even when the model is invisible and would be mistaken for the
 * model.
 */
const BARE_STUDIO = { shadow: false, grid: false, edges: false };

/** The causes of a blank viewport are errors, unless an animation soon makes it show. */
async function severityOfBlank(
  inspection: Inspection,
  viewport: ViewportContent,
  backend: Backend,
): Promise<Violation['severity']> {
  for (const delay of clockOf(inspection.content).isRunning ? LATER_TIMES : []) {
    const later = await inspection.with({ time: (inspection.options.time ?? 0) + delay });
    const index = later.indexOf(viewport);
    if (index < 0) continue;
    const { appearance, isHiddenIn2D } = (await observePicture(later, backend)).observations[index];
    if (appearance === 'visible' && !isHiddenIn2D) return 'warning';
  }
  return 'error';
}

/** The rules about 2D. A viewport is often hidden on purpose, so that is reported only if no other shows. */
async function check2D(
  inspection: Inspection,
  picture: ObservedPicture,
  backend: Backend,
): Promise<Violation[]> {
  const viewports = inspection.withScene(() => viewportsIn(inspection.root));
  if (viewports.length === 0) return picture.isUniform ? [noViewport(inspection.root)] : [];
  const observed = viewports.map((viewport) => {
    const index = inspection.indexOf(viewport);
    return index < 0 ? undefined : picture.observations[index];
  });
  const showsAny = observed.some((each) => each?.changesPixels && !each.isHiddenIn2D);
  const sizeless = inspection.withScene(() => viewports.filter(hasNoSize));
  const violations: Violation[] = [];
  for (const [index, viewport] of viewports.entries()) {
    if (sizeless.includes(viewport)) {
      const severity = observed.some(Boolean) ? 'warning' : 'error';
      if (!showsAny || viewport.children.count > 0)
        violations.push(
          inspection.withScene(() =>
            noSize(viewport, layOutWindow(inspection.root, inspection.options), severity),
          ),
        );
    } else if (!showsAny && (observed[index]?.isHiddenIn2D ?? true)) {
      const severity = await severityOfBlank(inspection, viewport, backend);
      for (const hider of await findHiders(inspection, viewport, backend))
        violations.push({ ...hider, severity });
    }
  }
  return violations;
}

async function check3D(
  inspection: Inspection,
  picture: ObservedPicture,
  backend: Backend,
): Promise<Violation[]> {
  const all: Violation[][] = [];
  for (const [index, snapshot] of inspection.snapshots.entries()) {
    inspection.options.signal?.throwIfAborted();
    const observation = picture.observations[index];
    const visibility = await measureVisibility(inspection, snapshot, observation, backend);
    const { violations, causes } = inspection.withScene(() =>
      checkViewport(snapshot, visibility, observation),
    );
    const severity =
      causes.size > 0 ? await severityOfBlank(inspection, snapshot.viewport, backend) : undefined;
    all.push(
      violations
        .map((each) => (severity === 'error' && causes.has(each) ? { ...each, severity } : each))
        .map((each) => inModelTerms(each, snapshot, inspection.modelFormat)),
    );
  }
  return all.flat();
}

async function findAll(source: Renderable, backend: Backend, options: DrawOptions): Promise<Finding[]> {
  const inspection = await Inspection.of(
    source,
    usesStudio(source, options) ? { ...options, ...BARE_STUDIO } : options,
  );
  const picture = await observePicture(inspection, backend);
  const in2D = await check2D(inspection, picture, backend);
  const in3D = await check3D(inspection, picture, backend);
  const { content } = inspection;
  return inspection.withScene(() => [
    ...groupViolations(in2D),
    ...groupWarnings(source instanceof Scene ? source.warnings : collectWarnings(content)),
    ...groupViolations(in3D),
    ...groupViolations(checkAnimations(content)),
  ]);
}

/** Why the picture that `render` makes with these options may not be what was meant, most severe first. */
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
    // An error with a location is a fault in the scene, such as a storyboard's target. Any other is the caller's.
    if (error instanceof InputError && error.location) return [findingOf(error)];
    throw error;
  }
}
