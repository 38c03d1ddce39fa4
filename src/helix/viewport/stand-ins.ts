// Stand-ins for Helix's stereo classes, which are not implemented. Each takes any property, and keeps its place in layout.
import { anything, declareClass, DependencyObject } from '../../properties/index.js';
import { setWarning } from '../../properties/warnings.js';
import { ContentControl } from '../../ui/core/content-control.js';
import { Control } from '../../ui/core/index.js';
import { cameraRotationMode, setting } from './camera-properties.js';

type Base = new (...args: never[]) => DependencyObject;

/** Makes a class for each name. `outcome` ends its warning; a class with no `outcome` leaves nothing out of the picture. */
function standIns(base: Base, names: string, outcome?: string): [string, Base][] {
  return names.split(/\s+/).map((typeName) => [
    typeName,
    class extends base {
      static readonly typeName = typeName;
      static readonly standsIn = 'unknown';

      endInit(): void {
        if (outcome) setWarning(this, base, { reason: `Helix's ${typeName} ${outcome}` });
      }
    },
  ]);
}

/** Has the properties to which other elements commonly bind. */
const Stereo = declareClass('ContentControl', ContentControl, {
  camera: setting(anything, null),
  cameraRotationMode: setting(cameraRotationMode, 'Turntable'),
});

const ANAGLYPH_METHODS = ['True', 'Gray', 'Color', 'HalfColor', 'Optimized', 'Dubois'];

export const table = Object.fromEntries<object>([
  [
    'AnaglyphMethod',
    { typeName: 'AnaglyphMethod', ...Object.fromEntries(ANAGLYPH_METHODS.map((word) => [word, word])) },
  ],
  ...standIns(
    Control,
    'AnaglyphView3D InterlacedView3D StereoView3D WiggleView3D',
    'is not drawn; its place is left empty',
  ),
  ...standIns(DependencyObject, 'AnaglyphEffect InterlacedEffect', 'is not applied'),
  ...standIns(Stereo, 'StereoControl SpaceNavigatorDecorator'),
]);
