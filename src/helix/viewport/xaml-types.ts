// The part of Helix's XAML namespace that few files use, and that therefore loads last.
import type { ValueType } from '../../properties/index.js';
import { camelCase } from '../../properties/letter-case.js';
import { colorAxisPosition } from '../color-axes/color-axes.js';
import * as colorAxes from '../color-axes/index.js';
import { AttachedProperties, RenderingModelVisual3D } from '../helpers/index.js';
import { selectionHitMode } from '../helpers/viewport-helper.js';
import { materialType } from '../labels/billboards.js';
import * as manipulators from '../manipulators/index.js';
import { cuttingOperation } from '../visuals/cutting.js';
import { sortingMethod } from '../visuals/sorting.js';
import { cameraMode, cameraRotationMode } from './camera-properties.js';

/** An enumeration as XAML names it, with a static for each value: `{x:Static h:CameraMode.WalkAround}`. */
function enumerationType(type: ValueType): [string, object] {
  const values = Object.fromEntries((type.choices ?? []).map((word) => [camelCase(word), word]));
  return [type.typeName, { ...type, ...values }];
}

export const table = {
  ...colorAxes,
  ...manipulators,
  AttachedProperties,
  RenderingModelVisual3D,
  ...Object.fromEntries(
    [
      cameraMode,
      cameraRotationMode,
      colorAxisPosition,
      cuttingOperation,
      materialType,
      sortingMethod,
      selectionHitMode,
    ].map(enumerationType),
  ),
};
