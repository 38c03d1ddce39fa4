import { attached, property } from '../property.js';
import { anything } from '../value-types.js';

/** What bindings read when they name no source. Any object may have one, and passes it down the tree. */
export const dataContextProperty = attached(
  'FrameworkElement',
  'dataContext',
  property(anything, null, { inherits: true, link: 'none', affects: 'nothing' }),
);
