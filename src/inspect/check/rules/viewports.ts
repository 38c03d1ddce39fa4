// Why a viewport is missing from the picture, whatever its 3D content.
import type { Size } from '../../../math/index.js';
import { Transform } from '../../../paint/brushes/index.js';
import type { Backend } from '../../../render/frame/frame.js';
import { Panel } from '../../../ui/core/panel.js';
import { UIElement } from '../../../ui/core/ui-element.js';
import { Viewport3D, Viewport3DVisual } from '../../../ui/core/viewport-3d.js';
import { formatNumber, nameOf } from '../../format.js';
import type { Inspection } from '../../inspection.js';
import { observePicture } from '../appearance.js';
import { formatAttributes, setAll } from '../edits.js';
import type { Violation } from '../violation.js';

/** The most covering elements to test, since each test draws the whole picture. */
const MAX_COVERS = 30;

/** The properties that can hide an element, each with a harmless value and that value as XAML. */
const HIDING_PROPERTIES = [
  ['Visibility', 'visibility', 'Visible', 'Visible'],
  ['Opacity', 'opacity', 1, '1'],
  ['OpacityMask', 'opacityMask', null, '{x:Null}'],
  ['Clip', 'clip', null, '{x:Null}'],
  ['RenderTransform', 'renderTransform', Transform.identity, 'Identity'],
  ['LayoutTransform', 'layoutTransform', Transform.identity, 'Identity'],
] as const;

/** A possible cause of a hidden viewport: a property, a value that would rule it out, and the violation to report. */
interface Suspect {
  readonly element: UIElement;
  readonly property: string;
  readonly harmless: unknown;
  readonly violation: Violation;
}

/** The viewports in a laid-out tree. Those that a control adds for itself, such as Helix's view cube, are left out. */
export function viewportsIn(element: UIElement): Viewport3D[] {
  const within = element.visualChildren.flatMap(viewportsIn);
  if (!(element instanceof Viewport3D)) return within;
  const { items } = element.children;
  const isDecoration = !element.location && items.length > 0 && items.every(({ isScenery }) => isScenery);
  return isDecoration ? within : [element, ...within];
}

/** Whether layout has left a visible viewport with no width or no height. */
export function hasNoSize(viewport: Viewport3D): boolean {
  return viewport.isVisible && !(viewport instanceof Viewport3DVisual) && !viewport.containsPoint();
}

/** The violation of a viewport for which `hasNoSize` is true. */
export function noSize(viewport: Viewport3D, window: Size, severity: Violation['severity']): Violation {
  const { width, height } = viewport.viewRect;
  const attributes = {
    ...(!(width > 0) && { Width: formatNumber(Math.min(window.width, Math.round((4 / 3) * height) || 400)) }),
    ...(!(height > 0) && {
      Height: formatNumber(Math.min(window.height, Math.round((3 / 4) * width) || 300)),
    }),
  };
  const { parent } = viewport;
  const why =
    parent instanceof UIElement && viewport.width !== 0 && viewport.height !== 0
      ? `: it asks for no room, and its ${parent.typeName} gives it none`
      : '';
  const explain = () => ({
    cause: `this viewport is ${formatNumber(width)} by ${formatNumber(height)}${why}`,
    fix: `Set ${formatAttributes(attributes)}, or put it where it stretches, such as in a Grid.`,
    edits: setAll(viewport, attributes),
  });
  return { rule: 'viewport-no-size', at: viewport, severity, explain };
}

/** The violation of a blank picture that has no viewport at all. */
export function noViewport(root: UIElement): Violation {
  const explain = () => ({
    cause: `the picture is blank: this ${root.typeName} shows no Viewport3D`,
    fix: 'Add a Viewport3D. One that is only in a resource or an unused template is not shown, and code-behind runs only if it is given with --code.',
  });
  return { rule: 'no-viewport', at: root, severity: 'warning', explain };
}

function propertySuspects(element: UIElement, viewport: Viewport3D): Suspect[] {
  return HIDING_PROPERTIES.flatMap(([name, property, harmless, text]) => {
    const value = element.findProperty(property) ? element.getValue(property) : harmless;
    if (value === harmless) return [];
    const shown = typeof value === 'string' || typeof value === 'number' ? `, ${value},` : '';
    const explanation = {
      cause: `this ${element.typeName}'s ${name}${shown} hides ${element === viewport ? 'it' : nameOf(viewport)}`,
      fix: shown ? `Set ${name}="${text}".` : `Correct the ${name}, or remove it.`,
      edits: setAll(element, { [name]: text }),
    };
    const violation: Violation = {
      rule: 'viewport-hidden',
      at: element,
      severity: 'warning',
      explain: () => explanation,
    };
    return [{ element, property, harmless, violation }];
  });
}

/** The siblings that are drawn after `below`, which is the viewport or one of its ancestors. */
function coverSuspects(below: UIElement, viewport: Viewport3D): Suspect[] {
  const parent = below.visualParent;
  const siblings = parent?.visualChildren ?? [];
  const zIndex = String(below.getValue(Panel.zIndexProperty) - 1);
  return siblings.slice(siblings.indexOf(below) + 1).map((element) => {
    const explain = () => ({
      cause: `this ${element.typeName} is drawn over ${nameOf(viewport)}, and covers all that it shows`,
      fix: `Make it transparent or smaller, or put it behind the viewport with Panel.ZIndex="${zIndex}".`,
      edits: parent instanceof Panel ? setAll(element, { 'Panel.ZIndex': zIndex }) : [],
    });
    const violation: Violation = { rule: 'viewport-covered', at: element, severity: 'warning', explain };
    return { element, property: 'visibility', harmless: 'Hidden', violation };
  });
}

function suspectsFor(viewport: Viewport3D): Suspect[] {
  const path: UIElement[] = [];
  for (let element: UIElement | undefined = viewport; element; element = element.visualParent)
    path.push(element);
  return [
    ...path.flatMap((element) => propertySuspects(element, viewport)),
    ...path.flatMap((element) => coverSuspects(element, viewport)).slice(0, MAX_COVERS),
  ];
}

function outOfPicture(viewport: Viewport3D): Violation {
  const explain = () => ({
    cause: 'layout puts what this viewport shows outside the picture, or outside an element that clips it',
    fix: 'Check the Margin, position and size of the viewport and of the elements around it, or give a larger --size.',
  });
  return { rule: 'viewport-outside', at: viewport, severity: 'warning', explain };
}

/**
 * Why 2D content keeps a viewport out of the picture. The picture is drawn with every suspect made harmless, and the
 * suspects are then put back one at a time. Those that hide the viewport again are the causes.
 */
export async function findHiders(
  inspection: Inspection,
  viewport: Viewport3D,
  backend: Backend,
): Promise<Violation[]> {
  const showsWithout = async (suspects: readonly Suspect[]): Promise<boolean> => {
    const changed = await inspection.with({
      forcedValues: suspects.map(({ element, property, harmless }) => [
        element,
        element.propertyNamed(property),
        harmless,
      ]),
    });
    const index = changed.indexOf(viewport);
    if (index < 0) return changed.withScene(() => hasNoSize(viewport));
    return !(await observePicture(changed, backend)).observations[index].isHiddenIn2D;
  };
  let causes = inspection.withScene(() => suspectsFor(viewport));
  if (!(await showsWithout(causes))) return [outOfPicture(viewport)];
  for (const suspect of causes) {
    const others = causes.filter((other) => other !== suspect);
    if (await showsWithout(others)) causes = others;
  }
  return causes.map(({ violation }) => violation);
}
