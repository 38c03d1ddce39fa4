import { element } from '../markup.js';
import { plainBrush } from './brushes.js';
import { camera } from './cameras.js';
import { visual } from './content.js';
import { Draft } from './draft.js';
import { light } from './lights.js';
import { layer, material } from './materials.js';
import { mesh } from './meshes.js';
import { trigger } from './storyboards.js';
import { transform2D, transform3D } from './transforms.js';

const DEEPEST = 2;

const placed = (draft, chance) => ({ Transform: draft.maybe(chance, () => transform3D(draft)) });

function geometryModel(draft) {
  const withBitmaps = draft.chance(0.3);
  return element('GeometryModel3D', {
    Geometry: mesh(draft, withBitmaps),
    Material: draft.maybe(0.96, () => material(draft, withBitmaps)),
    BackMaterial: draft.maybe(0.55, () => material(draft, withBitmaps)),
    ...placed(draft, 0.8),
  });
}

function model(draft, depth) {
  if (depth >= DEEPEST || draft.chance(0.7)) return geometryModel(draft);
  const children = draft.several(1, 3, () => (draft.chance(0.15) ? light(draft) : model(draft, depth + 1)));
  return element('Model3DGroup', placed(draft, 0.5), children);
}

function interactive2D(draft) {
  const host = layer(draft, { 'Viewport2DVisual3D.IsVisualHostMaterial': 'True' }, 10);
  const beneath = draft.maybe(0.25, () => layer(draft, { Brush: plainBrush(draft, 1) }, 4));
  return element('Viewport2DVisual3D', {
    Geometry: mesh(draft, false),
    Material: beneath ? element('MaterialGroup', {}, [beneath, host]) : host,
    Visual: visual(draft, () => plainBrush(draft, 60)),
    ...placed(draft, 0.7),
  });
}

function visual3D(draft, depth) {
  const content = () => draft.shared('model', () => model(draft, depth));
  const children = (least) => draft.several(least, 2, () => visual3D(draft, depth + 1));
  const visibility = () => `{x:Static Visibility.${draft.pick('Visible', 'Visible', 'Hidden', 'Collapsed')}}`;
  const uiElement = (type, fixed, within) =>
    draft.element(
      type,
      { Visibility: [0.15, 'Object', visibility] },
      { ...fixed, ...placed(draft, 0.4) },
      within,
    );
  const nesting = depth < DEEPEST ? 1 : 0;
  return draft.weighted(
    [10, () => element('ModelVisual3D', { Content: content(), ...placed(draft, 0.4) })],
    [2 * nesting, () => element('ModelVisual3D', { Content: content(), ...placed(draft, 0.6) }, children(1))],
    [1.5, () => uiElement('ModelUIElement3D', { Model: content() })],
    [nesting, () => uiElement('ContainerUIElement3D', {}, children(1))],
    [1.2, () => interactive2D(draft)],
  );
}

function viewport(draft, size) {
  const unit = draft.maybePick(0.12, 0.01, 30, 1000) ?? 1;
  const lights = element(
    'Model3DGroup',
    placed(draft, 0.1),
    draft.several(1, 4, () => light(draft)),
  );
  const visuals = draft.several(1, 3, () => visual3D(draft, 0));
  visuals.splice(draft.integer(0, visuals.length), 0, element('ModelVisual3D', { Content: lights }));
  const scale = element('ScaleTransform3D', { ScaleX: unit, ScaleY: unit, ScaleZ: unit });
  return draft.element(
    'Viewport3D',
    {
      Margin: [0.15, 'Thickness', () => draft.tuple(4, 0, 20)],
      ClipToBounds: [0.1, 'Boolean', () => draft.pick('False', 'False', 'True')],
      RenderTransform: [0.08, null, () => transform2D(draft, size)],
    },
    { Camera: camera(draft, unit) },
    unit === 1 ? visuals : [element('ModelVisual3D', { Transform: scale }, visuals)],
  );
}

/** The scene of a seed: its `root` element, and the `width`, `height`, `time` and `aliased` to draw it with. */
export function randomScene(seed) {
  const draft = new Draft(seed);
  const [width, height] = [draft.integer(97, 200), draft.integer(81, 160)];
  const viewports = draft.several(1, draft.chance(0.1) ? 2 : 1, () => viewport(draft, height));
  // Wine spoils opacity on a clipping viewport itself, so it goes on a parent.
  const faded = draft.maybe(0.07, () => [element('Grid', { Opacity: draft.number(0.3, 0.95) }, viewports)]);
  const root = element(
    'Grid',
    { Background: draft.maybe(0.6, () => plainBrush(draft, height)) },
    faded ?? viewports,
  );
  const triggers = draft.maybe(0.5, () => [trigger(draft, root)]);
  return {
    root: element(
      'Grid',
      { Resources: draft.resources, ...root.properties, Triggers: triggers },
      root.children,
    ),
    width,
    height,
    time: triggers ? draft.number(0, 5) : 0,
    aliased: draft.chance(0.25),
  };
}
