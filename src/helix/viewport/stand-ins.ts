// Helix's classes that are not drawn, or not as Helix would. Each takes any property and keeps its place.
import { anything, declareClass, DependencyObject, property } from '../../properties/index.js';
import { setWarning } from '../../properties/warnings.js';
import { ContentControl } from '../../ui/core/content-control.js';
import { Control } from '../../ui/core/index.js';
import { cameraRotationMode } from './camera-properties.js';

type Base = new (...args: never[]) => DependencyObject;

/** `outcome` ends the warning. Without one, nothing in the picture is lacking. */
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

const loose = () => property(anything, null, { link: 'none', affects: 'nothing' });

const Stereo = declareClass('ContentControl', ContentControl, {
  camera: loose(),
  cameraRotationMode: property(cameraRotationMode, 'Turntable'),
});

export const table = Object.fromEntries([
  ...standIns(
    Control,
    'AnaglyphView3D InterlacedView3D StereoView3D WiggleView3D',
    'is not drawn; its place is left empty',
  ),
  ...standIns(DependencyObject, 'AnaglyphEffect InterlacedEffect', 'is not applied'),
  ...standIns(Stereo, 'StereoControl SpaceNavigatorDecorator'),
]);
