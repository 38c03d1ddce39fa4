// The parts of the reader that a basic 3D scene never needs: WPF's catalogue of names, the stand-ins for unknown
// types, the spellings of WPF's previews, and templates. `TypeFinder.prepare` loads them for any other file.
export { Control } from '../../ui/core/control.js';
export { modernType, PRERELEASE_TYPES, prereleaseField } from '../types/prerelease.js';
export { wpfClasses } from '../types/wpf-catalog.js';
export { wpfStandIn } from '../types/wpf-stand-ins.js';
export { findStatic } from './statics.js';
export { buildInTemplate, deferContent } from './templates.js';
export { isWorthBuilding, skipValues, standInFor } from './unknown-elements.js';
export { findWpfMember, inheritsInWpf } from './wpf-members.js';
