// What every renderer draws, as plain data. Colours are bytes. Runs in the peers' pages too.
import { Vector3 } from 'three';
import { seededRandom } from '../support/random.js';
import { ball, cube, rectangle, tube } from './meshes.js';

export const SIZE = { width: 1920, height: 1080 };
export const BACKGROUND = [32, 32, 48];
/** On the z axis, looking at the origin. */
export const CAMERA = { distance: 3, verticalDegrees: 45, near: 0.1, far: 100 };
/** Grey levels of an ambient and a directional light, and the way to the second. */
export const LIGHTS = {
  ambient: 64,
  directional: 191,
  towards: new Vector3(0.4, 0.6, 1).normalize().toArray(),
};
/** Two point lights and a spot light. Attenuation is constant, linear and quadratic; cones are in degrees. */
const LAMPS = [
  { colour: [255, 224, 192], position: [-2, 1.5, 2], attenuation: [1, 0.05, 0.02] },
  { colour: [96, 128, 255], position: [2.5, -1, 1.5], attenuation: [1, 0.1, 0.05] },
  {
    colour: [255, 255, 255],
    position: [0.5, 1, 3],
    attenuation: [1, 0, 0.02],
    direction: [0, -0.3, -1],
    cones: [25, 50],
  },
];
/** WPF's, for bitmaps. */
export const ANISOTROPY = 4;

/** Each object's rotations, the first applied first, by how far it has turned. */
const TUMBLE = [
  { axis: [1, 0, 0], radians: (turn) => 0.6 * turn + 0.4 },
  { axis: [0, 1, 0], radians: (turn) => turn },
];
const WHEEL = [
  { axis: [0, 0, 1], radians: (turn) => turn },
  { axis: [0, 1, 0], radians: () => 0.3 },
];

export const turnAt = (object, frame) => 0.5 + 0.02 * frame + object.phase;

export function checkerTexture() {
  const side = 512;
  const data = new Uint8Array(4 * side * side);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const colour = (x ^ y) & 32 ? [255, x >> 1, y >> 1] : [40 + ((x * y) & 31), 200, 255 - (x >> 1)];
      data.set([...colour, 255], 4 * (y * side + x));
    }
  }
  return { width: side, height: side, data };
}

const single = (colour) => [{ offset: [0, 0, 0], phase: 0, colour }];

/** Objects of one colour, or random ones. `place` gets a seeded source of numbers in 0..1, and the object's index. */
function scatter(count, place, colour) {
  const random = seededRandom(1);
  return Array.from({ length: count }, (_, index) => {
    // Spreading these would give each object a shape of its own, and make V8 slow to read them for every renderer.
    const { offset, phase } = place(random, index);
    return {
      offset,
      phase,
      colour: colour ?? [random(), random(), random()].map((level) => Math.round(255 * level)),
    };
  });
}

const workload = (name, description, parts) => ({
  name,
  description,
  /**
   * Gives { mesh, objects, rotations, opacity }, and perhaps a `texture`, a `specularPower`, and `lamps` in place of
   * the directional light. All the objects share the mesh.
   */
  build: () => ({ rotations: TUMBLE, opacity: 1, ...parts() }),
});

const WHITE = [255, 255, 255];
const ORANGE = [255, 153, 77];

export const WORKLOADS = {
  cube: workload('cube', 'a plain cube', () => ({ mesh: cube(1.7), objects: single(ORANGE) })),
  W1: workload('W1', 'a textured cube', () => ({
    mesh: cube(1.7),
    objects: single(WHITE),
    texture: checkerTexture(),
  })),
  W2: workload('W2', '100,000 triangles', () => ({ mesh: ball(224), objects: single(ORANGE) })),
  W3: workload('W3', '1,000,000 triangles', () => ({ mesh: ball(708, 0.06), objects: single(ORANGE) })),
  W4: workload('W4', '10,000 cubes', () => ({
    mesh: cube(0.028),
    objects: scatter(10_000, (random) => ({
      offset: [3.6, 2, 1].map((extent) => (random() - 0.5) * extent),
      phase: 6 * random(),
    })),
  })),
  W5: workload('W5', '20 translucent layers', () => ({
    mesh: rectangle(2.4, 2),
    objects: scatter(20, (random, layer) => ({
      offset: [(random() - 0.5) * 0.15, (random() - 0.5) * 0.4, -0.6 + 0.06 * layer],
      phase: 0.3 * layer,
    })),
    rotations: WHEEL,
    opacity: 0.5,
  })),
  W6: workload('W6', '20,000,000 triangles', () => ({ mesh: ball(3163, 0.06), objects: single(ORANGE) })),
  W7: workload('W7', 'textured and specular, under 3 lamps', () => ({
    mesh: ball(48, 0, 0.36),
    objects: scatter(
      28,
      (random, index) => ({
        offset: [0.62 * ((index % 7) - 3), 0.6 * (Math.floor(index / 7) - 1.5), -0.6 * random()],
        phase: 6 * random(),
      }),
      WHITE,
    ),
    texture: checkerTexture(),
    specularPower: 40,
    lamps: LAMPS,
  })),
  W8: workload('W8', '1,000 balls, most of them hidden', () => ({
    mesh: ball(16, 0, 0.4),
    objects: scatter(1000, (random) => {
      const distance = 2.5 + 6 * random();
      return {
        offset: [
          1.5 * distance * (random() - 0.5),
          0.85 * distance * (random() - 0.5),
          CAMERA.distance - distance,
        ],
        phase: 6 * random(),
      };
    }),
  })),
  W9: workload('W9', '15,000 long thin triangles', () => ({
    mesh: tube(128, 0.04, 2.4),
    objects: scatter(60, (random) => ({
      offset: [3, 1, 1].map((extent) => (random() - 0.5) * extent),
      phase: 6 * random(),
    })),
    rotations: WHEEL,
  })),
};
