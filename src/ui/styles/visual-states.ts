// Visual states are read so that templates which have them load. No control ever enters a state.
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

const HOLDS_STORYBOARD = { content: 'storyboard', affects: 'nothing' } as const;

/** One state of a control's look, with the storyboard that shows it. */
export class VisualState extends declareClass(
  'VisualState',
  DependencyObject,
  { storyboard: property(anything, null) },
  HOLDS_STORYBOARD,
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
  HOLDS_STORYBOARD,
) {}

class States extends collectionOf('VisualStateCollection', instanceOf(VisualState), 'nothing') {}
class Transitions extends collectionOf(
  'VisualTransitionCollection',
  instanceOf(VisualTransition),
  'nothing',
) {}

/** A set of mutually exclusive states. */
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
