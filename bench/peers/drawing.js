// A scene in the terms of the OpenGL peers. Runs in their pages too.
//
// A drawing is { projection, eyeDistance, lights, textures, parts, objects, rotations }. Each part is drawn once for
// each object, in one pass however many layers its material has. Lights are in view space, and levels run from 0 to 1.
//   part   { mesh, layers, colours, texture, blended, writesDepth }; `colours` has the first layer's tint for each object
//   layer  { shading, colour, ambient, power, tint, adds, textured, cut }
//   light  { colour, direction, position, attenuation, range, cosOuter, coneSlope }, as far as its kind has them
import { Matrix4, PerspectiveCamera, Vector3 } from 'three';
import { CAMERA, LIGHTS, SIZE, turnAt, WORKLOADS } from '../scenes/workloads.js';

/** With more objects than this, the peers draw them all in one instanced call. */
const MOST_SEPARATE_OBJECTS = 100;

const ROLL = [
  { axis: [0, 0, 1], radians: (turn) => turn },
  { axis: [0, 1, 0], radians: () => 0 },
];

const levels = (bytes) => bytes.map((byte) => byte / 255);
const grey = (byte) => levels([byte, byte, byte]);

function lampOf({ colour, position: [x, y, z], attenuation, direction, cones }) {
  const lamp = { colour: levels(colour), position: [x, y, z - CAMERA.distance], attenuation };
  if (!cones) return lamp;
  const [cosInner, cosOuter] = cones.map((angle) => Math.cos((angle * Math.PI) / 360));
  const unit = new Vector3(...direction).normalize().toArray();
  return { ...lamp, direction: unit, cosOuter, coneSlope: 1 / (cosInner - cosOuter) };
}

function drawingOf({ mesh, objects, rotations, opacity, texture, specularPower, lamps }) {
  const { distance, verticalDegrees, near, far } = CAMERA;
  const { projectionMatrix } = new PerspectiveCamera(verticalDegrees, SIZE.width / SIZE.height, near, far);
  const sun = { colour: grey(LIGHTS.directional), direction: LIGHTS.towards.map((value) => -value) };
  const white = [1, 1, 1, 1];
  const diffuse = { shading: 'diffuse', colour: white, ambient: grey(LIGHTS.ambient), textured: !!texture };
  const specular = { shading: 'specular', colour: white, power: specularPower, tint: white, adds: true };
  const part = {
    mesh,
    layers: specularPower ? [diffuse, specular] : [diffuse],
    colours: Float32Array.from(
      objects.flatMap(({ colour }) => [...levels(colour).map((level) => level * opacity), opacity]),
    ),
    texture: texture && 0,
    blended: opacity < 1,
    writesDepth: true,
  };
  return {
    projection: projectionMatrix.elements,
    eyeDistance: distance,
    lights: lamps?.map(lampOf) ?? [sun],
    textures: texture ? [{ ...texture, wrapU: 'clamp', wrapV: 'clamp', mipmapped: true }] : [],
    parts: [part],
    objects,
    rotations,
  };
}

/** A job names a workload, or brings a `still` of its last frame, which the frames before it roll towards. */
export function drawingFor({ name, still, frames }) {
  if (!still) return drawingOf(WORKLOADS[name].build());
  const phase = -turnAt({ phase: 0 }, frames);
  return { ...still, eyeDistance: 0, objects: [{ offset: [0, 0, 0], phase }], rotations: ROLL };
}

export const isInstanced = ({ objects }) => objects.length > MOST_SEPARATE_OBJECTS;

/** Returns `write(frame, matrices)`, which gives each object's column-major model matrix. */
export function matrixWriter({ objects, rotations }) {
  const axes = rotations.map(({ axis }) => new Vector3(...axis));
  const [model, rotation] = [new Matrix4(), new Matrix4()];
  return (frame, matrices) =>
    objects.forEach((object, index) => {
      const turn = turnAt(object, frame);
      model.makeRotationAxis(axes[0], rotations[0].radians(turn));
      model.premultiply(rotation.makeRotationAxis(axes[1], rotations[1].radians(turn)));
      model.setPosition(...object.offset).toArray(matrices, 16 * index);
    });
}
