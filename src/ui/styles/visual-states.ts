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

/** One state of a control's look, with the storyboard that shows it. */
export class VisualState extends declareClass(
  'VisualState',
  DependencyObject,
  { storyboard: property(anything, null) },
  ON_ITS_OWN,
) {}

/** How a look goes from one state to another. */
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

/** States of which a control is in one at a time. */
export class VisualStateGroup extends declareClass(
  'VisualStateGroup',
  DependencyObject,
  { states: collectionProperty(States), transitions: collectionProperty(Transitions) },
  { content: 'states', affects: 'nothing' },
) {}

class Groups extends collectionOf('VisualStateGroupCollection', instanceOf(VisualStateGroup), 'nothing') {}

/** Gives the root of a template its groups of states. */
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
