// glTF's punctual lights. Each extends one of WPF's lights, and so has the same position, direction and colour.
import { declareClass, double, property } from '../../properties/index.js';
import { DirectionalLight, PointLight, SpotLight } from '../lights.js';

/** A directional light with an intensity. */
export class PhysicalDirectionalLight extends declareClass('PhysicalDirectionalLight', DirectionalLight, {
  /** In lux. At an intensity of pi, a white matte surface that faces the light is white. */
  intensity: property(double, 1),
}) {}

/**
 * A point light that falls off with the square of the distance, and fades smoothly to nothing at its `range`.
 * The three attenuation properties and the scale of its transform have no effect.
 */
export class PhysicalPointLight extends declareClass('PhysicalPointLight', PointLight, {
  /** In candela, where one unit of the scene is a metre. */
  intensity: property(double, 1),
}) {}

/** A spot light that falls off as a PhysicalPointLight does. Its cone angles are full angles, in degrees. */
export class PhysicalSpotLight extends declareClass('PhysicalSpotLight', SpotLight, {
  /** In candela, where one unit of the scene is a metre. */
  intensity: property(double, 1),
}) {}
