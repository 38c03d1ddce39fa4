import { Color, Matrix3D, Point3D, Quaternion, Vector3D } from '../../math/index.js';
import { roundToEven } from '../../math/scalars.js';
import { boolean, declareClass, double, instanceOf, nullable, property } from '../../properties/index.js';
import {
  AmbientLight,
  DirectionalLight,
  Light,
  MatrixTransform3D,
  type Model3D,
  Model3DGroup,
  PointLight,
  ProjectionCamera,
  SpotLight,
} from '../../scene/index.js';
import type { View } from '../../scene/visuals.js';
import { ArrowVisual3D, groupOf } from './axial-shapes.js';
import type { MeshElement3D } from './mesh-element.js';
import { CubeVisual3D, SphereVisual3D } from './solids.js';
import { ProceduralVisual3D } from './procedural-visual.js';
import { gray } from '../materials/color-helper.js';
import { ABSTRACT, finite, point, REBUILDS, size, vector } from './value-types.js';

function rotated(direction: Vector3D, axis: Vector3D, degrees: number): Vector3D {
  return Matrix3D.identity.rotate(new Quaternion(axis, degrees)).transform(direction);
}

/** Shapes that show where a light of a setup is. A directional light is shown 20 units from the origin. */
function markersOf(light: Model3D): MeshElement3D[] {
  if (light instanceof PointLight) return [new SphereVisual3D({ center: light.position, fill: light.color })];
  if (light instanceof AmbientLight) return [new CubeVisual3D({ center: [0, 0, 20], fill: light.color })];
  if (!(light instanceof DirectionalLight && light.direction.length > 0)) return [];
  const [point1, point2] = [-20, -10].map((distance) =>
    light.direction.normalize().multiply(distance).toPoint3D(),
  );
  return [
    new SphereVisual3D({ center: point1, fill: light.color }),
    new ArrowVisual3D({ point1, point2, diameter: 0.5, fill: light.color }),
  ];
}

/** A set of lights for a scene with Z up. A subclass implements `addLights`. */
export abstract class LightSetup extends declareClass(
  'LightSetup',
  ProceduralVisual3D,
  {
    /** Whether each light is marked by a shape of its colour. */
    showLights: property(boolean, false),
  },
  ABSTRACT,
) {
  protected abstract addLights(group: Model3DGroup): void;

  protected build(): Model3DGroup {
    const group = new Model3DGroup();
    this.addLights(group);
    if (this.showLights) group.children.add(groupOf(group.children.items.flatMap(markersOf)));
    return group;
  }
}

/** Four grey directional lights and a little ambient light, so that no side is black. */
export class DefaultLights extends declareClass('DefaultLights', LightSetup, {}) {
  protected addLights(group: Model3DGroup): void {
    group.children.add(
      new DirectionalLight('#B4B4B4', [-1, -1, -1]),
      new DirectionalLight('#787878', [1, -1, -0.1]),
      new DirectionalLight('#3C3C3C', [0.1, 1, -1]),
      new DirectionalLight('#323232', [0.1, 0.1, 1]),
      new AmbientLight('#1E1E1E'),
    );
  }
}

/** One directional light and ambient light. Angles are in degrees, and strengths run from 0 to 1. */
export class SunLight extends declareClass(
  'SunLight',
  LightSetup,
  {
    altitude: property(finite, 60),
    azimuth: property(finite, 130),
    brightness: property(finite, 0.6),
    ambient: property(finite, 0.4),
  },
  REBUILDS,
) {
  protected addLights(group: Model3DGroup): void {
    const lowered = rotated(new Vector3D(1, 0, 0), new Vector3D(0, 1, 0), this.altitude);
    group.children.add(
      new DirectionalLight(gray(this.brightness), rotated(lowered, new Vector3D(0, 0, 1), this.azimuth)),
      new AmbientLight(gray(this.ambient)),
    );
  }
}

/** A key light, a fill light and a rim light around a target. */
export class ThreePointLights extends declareClass(
  'ThreePointLights',
  LightSetup,
  {
    target: property(point, [0, 0, 0]),
    distance: property(finite, 10),
    frontDirection: property(vector, [0, 1, 0]),
    upDirection: property(vector, [0, 0, 1]),
    keyLightBrightness: property(finite, 1),
    keyLightAngle: property(finite, 30),
    keyLightSideAngle: property(finite, 45),
    fillLightAngle: property(finite, 45),
    fillLightSideAngle: property(finite, -20),
    rimLightAngle: property(finite, 20),
    keyToFillLightRatio: property(size, 2),
    keyToRimLightRatio: property(size, 1),
  },
  REBUILDS,
) {
  protected addLights(group: Model3DGroup): void {
    const { upDirection: up, frontDirection: front } = this;
    const right = Vector3D.crossProduct(up, front);
    const light = (ratio: number, sideAngle: number, angle: number): PointLight => {
      const direction = rotated(rotated(front.normalize(), up, sideAngle), right, angle);
      const level = roundToEven(gray(this.keyLightBrightness).r / ratio) || 0;
      return new PointLight(
        Color.fromRgb(level, level, level),
        this.target.add(direction.multiply(-this.distance)),
      );
    };
    group.children.add(
      light(1, this.keyLightSideAngle, this.keyLightAngle),
      light(this.keyToFillLightRatio, this.fillLightSideAngle, this.fillLightAngle),
      light(this.keyToRimLightRatio, 180, -this.rimLightAngle),
    );
  }
}

/** A light that moves with the camera, and aims at the end of the camera's LookDirection. */
abstract class HeadLight extends declareClass(
  'HeadLight',
  LightSetup,
  {
    /** The brightness of a white light, from 0 to 1. Set NaN to use `color` instead. */
    brightness: property(double, 1),
    color: property(Color, 'White'),
    /** The offset from the camera: X is right, Y is ahead and Z is up. */
    position: property(point, [0, 0, 3]),
  },
  ABSTRACT,
) {
  protected get lightColor(): Color {
    return Number.isNaN(this.brightness) ? this.color : gray(this.brightness);
  }

  override followView({ camera, toWorld }: View): void {
    const light = (this.visual3DModel as Model3DGroup).children.get(0) as DirectionalLight | SpotLight;
    const fromView = camera.getViewMatrix()?.inverse;
    const fromWorld = toWorld.inverse;
    if (!fromView || !fromWorld) return;
    const offset = new Point3D(this.position.x, this.position.z, -this.position.y);
    const targetDistance = camera instanceof ProjectionCamera ? camera.lookDirection.length : 1;
    light.direction = new Point3D(0, 0, -targetDistance).subtract(offset);
    light.transform = new MatrixTransform3D(fromView.translatePrepend(offset.toVector3D()).append(fromWorld));
  }
}

/** A directional light that follows the camera. */
export class DirectionalHeadLight extends declareClass('DirectionalHeadLight', HeadLight, {}) {
  protected addLights(group: Model3DGroup): void {
    group.children.add(new DirectionalLight(this.lightColor));
  }
}

/** A spot light that follows the camera. */
export class SpotHeadLight extends declareClass('SpotHeadLight', HeadLight, {}) {
  protected addLights(group: Model3DGroup): void {
    group.children.add(new SpotLight(this.lightColor));
  }
}

/** Shows where a light is and where it points. The light itself shines only if it is elsewhere in the scene. */
export class LightVisual3D extends declareClass(
  'LightVisual3D',
  ProceduralVisual3D,
  { light: property(nullable(instanceOf(Light)), null, { link: 'shows' }) },
  REBUILDS,
) {
  protected build(): Model3DGroup {
    const light = this.light && this.rebuildOnChange(this.light);
    if (light instanceof DirectionalLight) {
      const [point1, point2] = [10, 5].map((distance) => light.direction.multiply(distance).toPoint3D());
      return groupOf([new ArrowVisual3D({ point1, point2, diameter: 0.5, fill: light.color })]);
    }
    if (!(light instanceof SpotLight)) return groupOf(light instanceof PointLight ? markersOf(light) : []);
    const { position, direction, color } = light;
    return groupOf([
      new SphereVisual3D({ center: position, fill: color }),
      new ArrowVisual3D({ point1: position, direction, diameter: 0.1 }),
    ]);
  }
}
