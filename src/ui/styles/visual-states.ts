// Visual states load, so that templates with them do, but no control goes into one.
import {
  anything,
  attached,
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  instanceOf,
  nullable,
  property,
  string,
} from '../../properties/index.js';

const ON_ITS_OWN = { content: 'storyboard', affects: 'nothing' } as const;

export class VisualState extends declareClass(
  'VisualState',
  DependencyObject,
  { storyboard: property(anything, null) },
  ON_ITS_OWN,
) {}

export class VisualTransition extends declareClass(
  'VisualTransition',
  DependencyObject,
  {
    from: property(nullable(string), null),
    to: property(nullable(string), null),
    generatedDuration: property(anything, null),
    generatedEasingFunction: property(anything, null),
    storyboard: property(anything, null),
  },
  ON_ITS_OWN,
) {}

class States extends collectionOf('VisualStateCollection', instanceOf(VisualState), 'nothing') {}
class Transitions extends collectionOf(
  'VisualTransitionCollection',
  instanceOf(VisualTransition),
  'nothing',
) {}

export class VisualStateGroup extends declareClass(
  'VisualStateGroup',
  DependencyObject,
  { states: collectionProperty(States), transitions: collectionProperty(Transitions) },
  { content: 'states', affects: 'nothing' },
) {}

class Groups extends collectionOf('VisualStateGroupCollection', instanceOf(VisualStateGroup), 'nothing') {}

export class VisualStateManager extends declareClass('VisualStateManager', DependencyObject, {}) {
  static readonly visualStateGroupsProperty = attached(
    'VisualStateManager',
    'visualStateGroups',
    collectionProperty(Groups, { affects: 'nothing' }),
  );
  static readonly customVisualStateManagerProperty = attached(
    'VisualStateManager',
    'customVisualStateManager',
    property(anything, null, { affects: 'nothing' }),
  );
}
