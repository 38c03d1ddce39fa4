// One frame of a XAML file as a drawing for the peers. It reads the renderer's Frame, so it is bundled with src/.
// The meshes go into view space once, as a careful user of OpenGL would do with models that stand still.
import { Matrix3, Matrix4, Vector3 } from 'three';
import * as at from '../../src/render/frame/layout.js';
import { onSameSurface } from '../../src/render/frame/draw-order.js';
import { isOpaque, passOf } from '../../src/render/frame/passes.js';
import { recordScene } from '../../src/pipeline/render.js';
import { resolveSource } from '../../src/pipeline/source.js';
import { openFile } from '../scenes/files.js';
import { SIZE } from '../scenes/workloads.js';
import { soleFrameOf } from '../../src/render/frame/draw.js';

const SHADINGS = {
  [at.SHADE_DIFFUSE]: 'diffuse',
  [at.SHADE_SPECULAR]: 'specular',
  [at.SHADE_UNLIT]: 'unlit',
};

const slice = (array, start, length) => [...array.subarray(start, start + length)];
const recordsOf = (array, size) =>
  Array.from({ length: array.length / size }, (_, index) => array.subarray(index * size, (index + 1) * size));

function lightOf(record) {
  const kind = record[at.LIGHT_KIND];
  return {
    colour: slice(record, at.LIGHT_COLOR, 3),
    direction: kind === at.LIGHT_POINT ? undefined : slice(record, at.LIGHT_DIRECTION, 3),
    position: kind === at.LIGHT_DIRECTIONAL ? undefined : slice(record, at.LIGHT_POSITION, 3),
    attenuation: slice(record, at.LIGHT_ATTENUATION, 3),
    range: record[at.LIGHT_RANGE],
    cosOuter: record[at.LIGHT_COS_OUTER],
    coneSlope: record[at.LIGHT_CONE_SLOPE],
  };
}

function layerOf(frame, pass) {
  const {
    paint,
    maps: [map],
    flags,
  } = pass;
  const shading = SHADINGS[paint[at.PAINT_SHADING]];
  const cut = map && [...map.cut];
  const ambient = slice(paint, at.PAINT_AMBIENT, 3).map((level, c) => level * frame.ambient[c]);
  return {
    shading,
    colour: slice(paint, at.PAINT_COLOR, 4),
    ambient: shading === 'diffuse' ? ambient : undefined,
    power: paint[at.PAINT_SPECULAR_POWER],
    tint: slice(paint, at.PAINT_TINT, 4),
    adds: !!(flags & at.BLEND_ADD),
    opaque: isOpaque(pass),
    textured: !!map,
    texture: frame.textures.indexOf(map?.texture),
    mapping: map ? [...map.transform] : [1, 0, 0, 1, 0, 0],
    cut: cut?.some(Number.isFinite) ? cut : undefined,
  };
}

function meshOf(frame, pass, [m11, m12, m21, m22, offsetX, offsetY]) {
  const { positions, normals, textureCoordinates, indices } = frame.meshes[pass[at.PASS_MESH]];
  const matrix = new Matrix4().fromArray(frame.matrices, pass[at.PASS_MATRIX] * at.MATRIX_SIZE);
  const sign = pass[at.PASS_FLAGS] & at.NEGATE_NORMALS ? -1 : 1;
  const forNormals = new Matrix3().getNormalMatrix(matrix).multiplyScalar(sign);
  const swaps = pass[at.PASS_FLAGS] & at.KEEP_CLOCKWISE;
  const mesh = {
    positions: positions.slice(),
    normals: normals.slice(),
    uvs: new Float32Array((2 * positions.length) / 3),
    indices: indices.map((index, i) => (swaps ? indices[i + 2 - 2 * (i % 3)] : index)),
  };
  const vector = new Vector3();
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    vector
      .fromArray(positions, 3 * vertex)
      .applyMatrix4(matrix)
      .toArray(mesh.positions, 3 * vertex);
    vector
      .fromArray(normals, 3 * vertex)
      .applyNormalMatrix(forNormals)
      .toArray(mesh.normals, 3 * vertex);
    const [u = 0, v = 0] = slice(textureCoordinates, 2 * vertex, 2);
    mesh.uvs.set([u * m11 + v * m21 + offsetX, u * m12 + v * m22 + offsetY], 2 * vertex);
  }
  return mesh;
}

/** Joins the passes over one surface, up to a second texture. */
function partsOf(frame) {
  const groups = [];
  recordsOf(frame.passes, at.PASS_SIZE).forEach((pass, index) => {
    const layer = layerOf(frame, passOf(frame, index));
    const last = groups.at(-1);
    const joins = last && onSameSurface(frame.passes, index - 1, index);
    if (joins && !(layer.textured && last.layers.some(({ textured }) => textured))) last.layers.push(layer);
    else groups.push({ pass, layers: [layer] });
  });
  return groups.map(({ pass, layers }) => {
    const mapped = layers.find(({ textured }) => textured);
    return {
      mesh: meshOf(frame, pass, (mapped ?? layers[0]).mapping),
      layers,
      colours: Float32Array.from(layers[0].tint),
      texture: mapped?.texture,
      blended: !layers.some(({ opaque }) => opaque),
      writesDepth: layers.some(({ adds }) => !adds),
    };
  });
}

export async function stillOf(file, frameNumber) {
  const { viewport, moveTo } = await openFile(file);
  moveTo(frameNumber);
  const { frame } = soleFrameOf(recordScene(resolveSource(viewport, {}), SIZE));
  const { width, height } = SIZE;
  const clipFromPixels = new Matrix4(2 / width, 0, 0, -1, 0, -2 / height, 0, 1, 0, 0, 2, -1, 0, 0, 0, 1);
  return {
    projection: clipFromPixels.multiply(new Matrix4().fromArray(frame.projection)).elements,
    lights: recordsOf(frame.lights, at.LIGHT_SIZE).map(lightOf),
    textures: frame.textures.map(({ width, height, data, wrapU, wrapV, mipmapped }) => ({
      width,
      height,
      data: Uint8Array.from(data),
      wrapU,
      wrapV,
      mipmapped,
    })),
    parts: partsOf(frame),
  };
}
