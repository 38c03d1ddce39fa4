import { DoubleAnimation } from '../../animation/index.js';
import { type Matrix3D, Point3D, Vector3D } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { Axes } from '../../mesh/axes.js';
import { MeshData } from '../../mesh/mesh-data.js';
import { cosSin } from '../../mesh/parameters.js';
import { hashOf } from '../../mesh/triple-set.js';
import { optionalBrush } from '../../paint/brushes/brush.js';
import type { Init } from '../../properties/declare-class.js';
import { declareClass, double, int32, property } from '../../properties/index.js';
import { DiffuseMaterial, GeometryModel3D, type ModelVisual3D } from '../../scene/index.js';
import type { MeshPlan, View } from '../../scene/visuals.js';
import { restricted } from '../../ui/core/layout-values.js';
import { addFace } from '../builder/primitives.js';
import { ProceduralVisual3D } from '../visuals/procedural-visual.js';
import { finite, point, REBUILDS, size, vector } from '../visuals/value-types.js';

/** Helix damps the velocity once in each frame, and WPF draws about this many frames in a second. */
const FRAMES_PER_SECOND = 60;

const particles = {
  /** The brush of each particle. Without a brush nothing is drawn. */
  texture: property(optionalBrush, null),
  position: property(point, [0, 0, 0]),
  /** Particles in a second. */
  emitRate: property(size, 40),
  /** In seconds. */
  lifeTime: property(size, 20),
  /** The fraction of its life after which a particle starts to fade. */
  fadeOutTime: property(finite, 0.5),
  /** The radius of the circle on which particles start. */
  startRadius: property(size, 1),
  startSize: property(size, 0.5),
  /** How much a particle grows in a second. */
  sizeRate: property(finite, 2),
  startDirection: property(vector, [0, 0, 1]),
  /** How far a particle may stray from `startDirection`, in degrees. */
  startSpreading: property(finite, 40),
  startVelocity: property(finite, 2),
  /** The width of the range of starting speeds. */
  startVelocityRandomness: property(finite, 1),
  /** The fraction of its velocity that a particle keeps after a sixtieth of a second. */
  velocityDamping: property(
    restricted(size, (kept) => kept <= 1, 'a fraction from 0 to 1'),
    1,
  ),
  acceleration: property(finite, 4),
  accelerationDirection: property(vector, [3, 0, 1]),
  /** Has no effect. In Helix it makes each frame's acceleration stray, which averages out. */
  accelerationSpreading: property(finite, 10, { affects: 'nothing' }),
  /** In degrees a second. */
  angularVelocity: property(finite, 20),
  /** The number of particles in the last picture. */
  aliveParticles: property(int32, 0, { affects: 'nothing' }),
  /** The seconds for which the system has run, which the scene's clock sets. */
  elapsedTime: property(double, 0),
};

/**
 * Smoke or sparks: squares that face the camera, move, grow and fade. Each particle's state is computed from its age
 * and its number, so any time can be drawn at once, and every run is the same.
 */
export class ParticleSystem extends declareClass('ParticleSystem', ProceduralVisual3D, particles, REBUILDS) {
  /** The matrix from the visual's space to view space, at the last picture. */
  private toView: Matrix3D | undefined = undefined;

  constructor(init: Init<typeof ModelVisual3D.properties & typeof particles> = {}) {
    super(init);
    const seconds = new DoubleAnimation({
      from: 0,
      to: 1,
      duration: 1,
      repeatBehavior: 'Forever',
      isCumulative: true,
    });
    this.beginAnimation('elapsedTime', seconds);
  }

  /** @internal */
  override get meshPlan(): MeshPlan {
    return { triangles: 2 * this.emitRate * Math.min(this.elapsedTime, this.lifeTime) };
  }

  override get isScenery(): boolean {
    return true;
  }

  override followView({ camera, toWorld }: View): void {
    const toView = camera.getViewMatrix()?.prepend(toWorld);
    if (!toView || toView.equals(this.toView)) return;
    this.toView = toView;
    this.invalidate();
  }

  protected build(): GeometryModel3D | null {
    const { toView, texture, emitRate, lifeTime, fadeOutTime, elapsedTime } = this;
    const fromView = toView?.inverse;
    if (!toView || !fromView || !texture || emitRate === 0) return null;
    const oldest = Math.max(Math.ceil((elapsedTime - lifeTime) * emitRate), 0);
    const alive = Array.from({ length: Math.floor(elapsedTime * emitRate) + 1 - oldest }, (_, i) => {
      const age = elapsedTime - (oldest + i) / emitRate;
      const center = this.positionOf(oldest + i, age);
      return { age, center, depth: toView.transform(center).z };
    }).sort((a, b) => a.depth - b.depth);
    this.aliveParticles = alive.length;
    const [right, up] = [new Vector3D(1, 0, 0), new Vector3D(0, 1, 0)].map((axis) =>
      fromView.transform(axis).normalize(),
    );
    const data = new MeshData(false, true);
    const colors = alive.flatMap(({ age, center }) => {
      const reach = (this.startSize + age * this.sizeRate) / Math.SQRT2;
      const corners = [-45, 45, 135, 225].map((angle) => {
        const [cos, sin] = cosSin(angle + age * this.angularVelocity);
        return center.add(right.multiply(reach * cos)).add(up.multiply(reach * sin));
      });
      addFace(data, corners, [1, 1, 1, 0, 0, 0, 0, 1]);
      const opacity = fadeOutTime < 1 ? clamp((1 - age / lifeTime) / (1 - fadeOutTime), 0, 1) : 1;
      return corners.flatMap(() => [opacity, 1, 1, 1]);
    });
    const mesh = data.toMesh();
    mesh.setValue('colors', colors);
    return new GeometryModel3D(mesh, new DiffuseMaterial(texture));
  }

  private positionOf(particle: number, age: number): Point3D {
    const random = (draw: number): number => (hashOf(particle, draw, 0) >>> 0) / 2 ** 32;
    const axes = new Axes({ origin: this.position, axis: this.startDirection });
    const [[startX, startY], [headingX, headingY]] = [cosSin(360 * random(1)), cosSin(360 * random(2))];
    const [along, across] = cosSin(this.startSpreading * random(3));
    const speed = this.startVelocity + this.startVelocityRandomness * (random(4) - 0.5);
    // These are the distances that a unit velocity and a unit acceleration give under exponential damping.
    const rate = -FRAMES_PER_SECOND * Math.log(this.velocityDamping);
    const coasted = rate > 0 ? (1 - Math.exp(-rate * age) || 0) / rate : age;
    const accelerated = rate > 0 ? (age - coasted) / rate : (age * age) / 2;
    const { accelerationDirection: direction } = this;
    return Point3D.from(axes.point(this.startRadius * startX, this.startRadius * startY, 0))
      .add(Vector3D.multiply(axes.vector(across * headingX, across * headingY, along), speed * coasted))
      .add(direction.multiply((this.acceleration * accelerated) / (direction.length || 1)));
  }
}
