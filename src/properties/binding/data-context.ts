import { attached, property } from '../property.js';
import { anything } from '../value-types.js';

/** The default source of bindings. Any object may have a DataContext, and its descendants inherit it. */
export const dataContextProperty = attached(
  'FrameworkElement',
  'dataContext',
  property(anything, null, { inherits: true, link: 'none', affects: 'nothing' }),
);
