// All that the reader needs for names that this library does not declare: WPF's catalogue of names, and the elements
// that stand in for unknown types. It is large, so `TypeFinder.prepare` loads it only for files that may need it.
export { Control } from '../../ui/core/control.js';
export { wpfClasses } from '../types/wpf-catalog.js';
export { wpfStandIn } from '../types/wpf-stand-ins.js';
export { findStatic } from './statics.js';
export { isWorthBuilding, skipValues, standInFor } from './unknown-elements.js';
export { findWpfMember, inheritsInWpf } from './wpf-members.js';
