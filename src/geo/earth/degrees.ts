// Checks that coordinates can be the longitudes and latitudes that they are taken for.
import { InputError, type Problem, quote } from '../../diagnostics/input-error.js';
import { featureName, warningsAbout } from '../layers/columns.js';
import { type Layer, layerName, positionsOf, ringsOf } from '../layers/layer.js';
import { isAmbiguousBox } from './wide-edges.js';

/** Rounding takes some files slightly past the poles. */
const MAX_LATITUDE = 90.001;
const SWAP = 'Add --swap to exchange them. Geometries have longitude first; tables go by their column names.';

/** Throws if a coordinate is not a number, or cannot be in degrees although it should be, and names the likely cause. */
export function checkCoordinates(layer: Layer): void {
  for (const feature of layer.features) {
    for (const point of positionsOf(feature.geometry)) {
      const x = point[0];
      const y = point[1];
      const areNumbers = Number.isFinite(x) && Number.isFinite(y);
      if (areNumbers && (layer.isPlanar || (Math.abs(x) <= 360 && Math.abs(y) <= MAX_LATITUDE))) continue;
      const place = [layerName(layer), featureName(feature)].filter(Boolean).join(', ');
      if (!areNumbers)
        throw new InputError(`${place}: the point ${quote(x)}, ${quote(y)} is not two numbers`);
      if (Math.abs(x) <= MAX_LATITUDE && Math.abs(y) <= 180)
        throw new InputError(`${place}: latitude and longitude seem to be swapped, as no latitude is ${y}`, {
          wayOut: SWAP,
        });
      throw new InputError(
        `${place}: ${x}, ${y} is not in degrees; the coordinates seem to be projected, and their system is not stated`,
        {
          wayOut:
            'State it with --crs, such as --crs EPSG:26915 or --crs FILE.prj; or use them as they are with --crs none.',
        },
      );
    }
  }
}

/** Warns of valid coordinates that may not mean what their author meant. */
export function coordinateWarnings(layer: Layer): Problem[] {
  if (layer.isPlanar) return [];
  const warnings = warningsAbout(
    layer.features.filter(({ geometry }) => ringsOf(geometry).some(isAmbiguousBox)),
    `${layerName(layer)}: a box could go either way round the Earth, and was drawn across the antimeridian`,
    'For the long way, add a point midway along its top and bottom edges.',
  );
  // With latitude and longitude swapped, the east of North America is a valid place in Antarctica.
  const isInAntarctica = ([x, y]: number[]) => y < -66 && x > 17 && x < 60;
  if (layer.features.every(({ geometry }) => positionsOf(geometry).every(isInAntarctica)))
    warnings.push({
      reason: `${layerName(layer)} lies in Antarctica; if it should be in America, latitude and longitude are swapped`,
      wayOut: SWAP,
    });
  return warnings;
}
