// Puts a scene into the state that one picture asks for, and restores the scene afterwards.
import { withinStack } from '../diagnostics/limits.js';
import { dataContextProperty } from '../properties/binding/data-context.js';
import { ValueLayer } from '../properties/cell.js';
import type { Changeable } from '../properties/changeable.js';
import { DependencyObject, type Property } from '../properties/index.js';
import { clockOf } from '../properties/scene-clock.js';
import { selfAndDescendants } from '../properties/tree.js';
import { type AssetOptions, assetSettings } from '../scene/asset/options.js';
import { type Camera, Model3D, Visual3D } from '../scene/index.js';
import type { View } from '../scene/views.js';
import { Viewport3D } from '../ui/core/viewport-3d.js';
import { findSetting } from '../xaml/set-by-path.js';

/** `load` applies these options for good, and `render` for one picture. */
export interface Overrides extends AssetOptions {
  /** `{ 'spin.Angle': 30 }`, or as the command takes it: "spin.Angle=30", or an array of those. */
  readonly set?: Readonly<Record<string, unknown>> | string | readonly string[];
  /** The root's DataContext. */
  readonly data?: unknown;
}

export interface SceneState extends Overrides {
  readonly time?: number;
  /** These two are applied here only to figures. For other content they make a studio. */
  readonly view?: View;
  readonly orthographic?: boolean;
  /** Cameras to use in place of the viewports' own, as a turntable does. */
  readonly cameras?: ReadonlyMap<Viewport3D, Camera>;
  /** Values that outrank all others, even animated ones. `check` draws with these to test a suspected cause. */
  readonly forcedValues?: readonly (readonly [DependencyObject, Property, unknown])[];
}

type Restore = () => void;

/**
 * Calls `read` while the scene has the state's overrides, time and cameras. Only the application's timed code cannot
 * be undone: a scene with such code stays at the time to which the code has run.
 */
export function withSceneState<Result>(content: Changeable, state: SceneState, read: () => Result): Result {
  const clock = clockOf(content);
  withinStack(content.location, () => clock.dispatcher && clock.runCodeUntil(state.time ?? clock.time));
  return withinStack(content.location, () =>
    withChanges(applyOverrides(content, state), () =>
      clock.at(state.time ?? clock.time, () => withChanges(forceValues(state), read)),
    ),
  );
}

/** The option `set` as an object whose keys are paths. */
export function settingsFrom(set: Overrides['set'] = {}): Readonly<Record<string, unknown>> {
  if (typeof set !== 'string' && !Array.isArray(set)) return set as Record<string, unknown>;
  return Object.fromEntries(
    [set as string | string[]].flat().map((text) => text.split(/=(.*)/s, 2) as [string, string]),
  );
}

/** `changes` makes one change at a time, so those before a change that throws are still restored. */
function withChanges<Result>(changes: Iterable<Restore>, read: () => Result): Result {
  const restores: Restore[] = [];
  try {
    for (const restore of changes) restores.push(restore);
    return read();
  } finally {
    for (const restore of restores.reverse()) restore();
  }
}

function* applyOverrides(content: Changeable, overrides: SceneState): Generator<Restore> {
  const { set, data, view, orthographic } = overrides;
  for (const setting of assetSettings(content, overrides)) yield override(...setting);
  if (data !== undefined && content instanceof DependencyObject)
    yield override(content, dataContextProperty, data);
  for (const [path, value] of Object.entries(settingsFrom(set)))
    yield override(...findSetting(content, path), value);
  if (view === undefined && orthographic === undefined) return;
  const isElement = (node: Changeable) => !(node instanceof Visual3D || node instanceof Model3D);
  for (const node of [...selfAndDescendants(content, isElement)])
    if (node instanceof Viewport3D && node.cameraForView)
      yield override(node, node.propertyNamed('camera'), node.cameraForView({ view, orthographic }));
}

function* forceValues({ cameras, forcedValues = [] }: SceneState): Generator<Restore> {
  // The animation layer has the highest precedence, so it also replaces an animated camera.
  for (const [viewport, camera] of cameras ?? [])
    yield setLayer(viewport, viewport.propertyNamed('camera'), ValueLayer.animation, camera);
  for (const [object, property, value] of forcedValues)
    yield setLayer(object, property, ValueLayer.animation, value);
}

function override(object: DependencyObject, property: Property, value: unknown): Restore {
  // An assignment goes through a two-way binding, as it should, but would end a one-way binding for good.
  if (!object.findCell(property)?.strongestBinding?.writesBack)
    return setLayer(object, property, ValueLayer.local, property.convert(value));
  const before = object.cell(property).baseValue;
  object.setValue(property, value);
  return () => object.setValue(property, before);
}

function setLayer(object: DependencyObject, property: Property, layer: ValueLayer, value: unknown): Restore {
  const cell = object.cell(property);
  const before = cell.get(layer);
  cell.set(layer, value);
  return () => cell.set(layer, before);
}
