import { Color, Point3D, Vector3D } from '../math/index.js';
import { declareClass, double, property } from '../properties/index.js';
import { Model3D } from './models.js';

/** The base of lights. A light shines on every model in its viewport, wherever the two are in the tree. */
export abstract class Light extends declareClass(
  'Light',
  Model3D,
  {
    /** The colour's alpha is ignored. */
    color: property(Color, 'White'),
  },
  { abstract: true },
) {}

/** Lights every surface alike, whichever way it faces. */
export class AmbientLight extends declareClass('AmbientLight', Light, {}, { positional: ['color'] }) {}

/** Parallel rays, as from the sun. */
export class DirectionalLight extends declareClass(
  'DirectionalLight',
  Light,
  {
    /** The direction in which the light travels. */
    direction: property(Vector3D, [0, 0, -1]),
  },
  { positional: ['color', 'direction'] },
) {}

/** A light that turns with the camera. In its direction, X is right, Y is up and -Z is away from the viewer. */
export class CameraLight extends declareClass(
  'CameraLight',
  DirectionalLight,
  {},
  { positional: ['color', 'direction'] },
) {}

/** The base of lights that have a position and fade with distance. */
export abstract class PointLightBase extends declareClass(
  'PointLightBase',
  Light,
  {
    position: property(Point3D, [0, 0, 0]),
    /** Beyond this distance the light stops abruptly. */
    range: property(double, Infinity),
    constantAttenuation: property(double, 1),
    linearAttenuation: property(double, 0),
    quadraticAttenuation: property(double, 0),
  },
  { abstract: true },
) {}

/** Shines in all directions from one point. */
export class PointLight extends declareClass(
  'PointLight',
  PointLightBase,
  {},
  { positional: ['color', 'position'] },
) {}

/** Shines in a cone from one point. */
export class SpotLight extends declareClass(
  'SpotLight',
  PointLightBase,
  {
    direction: property(Vector3D, [0, 0, -1]),
    /** The full angle of the cone, in degrees. */
    outerConeAngle: property(double, 90),
    /** The light fades between this angle and the outer angle. If this angle is not the smaller, the edge is hard. */
    innerConeAngle: property(double, 180),
  },
  { positional: ['color', 'position', 'direction', 'outerConeAngle', 'innerConeAngle'] },
) {}
