import { Binding } from '../../properties/binding/binding.js';
import { Watcher } from '../../properties/binding/watcher.js';
import { ValueLayer } from '../../properties/cell.js';
import { boolean, declareClass, type Property, property } from '../../properties/index.js';
import { ModelVisual3D, Transform3D, type Visual3D } from '../../scene/index.js';
import { point, size, vector } from '../visuals/value-types.js';
import {
  bindTo,
  type Manipulator,
  RotateManipulator,
  targetTransformProperty,
  TranslateManipulator,
  unbind,
} from './manipulators.js';

const AXES = [
  { letter: 'X', axis: [1, 0, 0], color: 'Red' },
  { letter: 'Y', axis: [0, 1, 0], color: 'Green' },
  { letter: 'Z', axis: [0, 0, 1], color: 'Blue' },
];

const shown = () => property(boolean, true);

/** An arrow and a ring for each axis. Unless it has a Transform of its own, it moves with its TargetTransform. */
export class CombinedManipulator extends declareClass(
  'CombinedManipulator',
  ModelVisual3D,
  {
    canTranslateX: shown(),
    canTranslateY: shown(),
    canTranslateZ: shown(),
    canRotateX: shown(),
    canRotateY: shown(),
    canRotateZ: shown(),
    /** One diameter of the rings. The other is 2.5. */
    diameter: property(size, 2),
    position: property(point, [0, 0, 0]),
    offset: property(vector, [0, 0, 0]),
    pivot: property(point, [0, 0, 0]),
    targetTransform: targetTransformProperty(Transform3D.identity),
  },
  { affects: 'nothing' },
) {
  /** Each handle, by the name of the property that shows it. */
  private readonly handles = new Map([
    ...AXES.map(({ letter, axis, color }) =>
      this.handle(`canTranslate${letter}`, new TranslateManipulator({ direction: axis, color })),
    ),
    ...AXES.map(({ letter, axis, color }) =>
      this.handle(`canRotate${letter}`, new RotateManipulator({ axis, color }), 'Diameter', 'Pivot'),
    ),
  ]);
  protected readonly watcher = new Watcher((watcher) => {
    for (const [name, handle] of this.handles) {
      this.children.remove(handle);
      if (watcher.value(this, this.propertyNamed(name))) this.children.add(handle);
    }
  }).start();

  /** Makes the manipulator change a visual's Transform, and move with the visual. */
  bind(source: Visual3D): void {
    bindTo(this, source);
  }

  unBind(): void {
    unbind(this);
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    super.commitValue(changed, value);
    if (changed.name === 'targetTransform')
      this.cell(this.propertyNamed('transform')).set(ValueLayer.defaultStyle, value);
  }

  private handle(shownBy: string, handle: Manipulator, ...more: string[]): [string, Manipulator] {
    for (const path of ['TargetTransform', 'Position', 'Offset', ...more])
      handle.setBinding(path, new Binding({ path, source: this }));
    return [shownBy, handle];
  }
}
