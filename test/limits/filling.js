// Input that fills the memory in different ways. `most` is an amount that the default limit on memory just admits.
import { flatImage } from '../support/workspace.js';
import { gltf, model, multiplied, page, showing, times, viewport, visualOf } from './markup.js';

/** A smooth square of about that many triangles. */
function grid(triangles) {
  const side = Math.floor(Math.sqrt(triangles / 2));
  const positions = new Float32Array(3 * (side + 1) ** 2).map((_, at) => {
    const vertex = Math.floor(at / 3);
    return [vertex % (side + 1), Math.floor(vertex / (side + 1)), 0][at % 3];
  });
  const indices = new Uint32Array(6 * side ** 2).map((_, at) => {
    const cell = Math.floor(at / 6);
    return cell + Math.floor(cell / side) + [0, 1, side + 1, 1, side + 2, side + 1][at % 6];
  });
  return { positions, indices };
}

function gridGltf(triangles) {
  const { positions, indices } = grid(triangles);
  const arrays = [positions, indices, positions.map((_, at) => (at % 3 === 2 ? 1 : 0))];
  return {
    ...gltf({
      buffers: arrays.map(({ byteLength }, i) => ({ uri: `${i}.bin`, byteLength })),
      bufferViews: arrays.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
      accessors: [
        { bufferView: 0, count: positions.length / 3, type: 'VEC3', componentType: 5126 },
        { bufferView: 1, count: indices.length, type: 'SCALAR', componentType: 5125 },
        { bufferView: 2, count: positions.length / 3, type: 'VEC3', componentType: 5126 },
      ],
      meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 2 }, indices: 1 }] }],
    }),
    ...Object.fromEntries(arrays.map(({ buffer }, i) => [`${i}.bin`, Buffer.from(buffer)])),
  };
}

/** Squares that fill the view, each with a corner of an image of its own, so that every image is needed whole. */
async function closeUps(pixels) {
  const side = Math.floor(Math.sqrt(pixels / 4));
  const png = await flatImage('red', side, side).png().toBuffer();
  const brush = (i) => `<ImageBrush ImageSource="${i}.png" Viewbox="0,0,1e-4,1e-4" />`;
  const material = (i) =>
    `<DiffuseMaterial><DiffuseMaterial.Brush>${brush(i)}</DiffuseMaterial.Brush></DiffuseMaterial>`;
  const squares = viewport(times(4, (i) => visualOf(model({ material: material(i) })))).replace(
    '0,0,500',
    '0,0,2',
  );
  return { ...page('', squares), ...Object.fromEntries([0, 1, 2, 3].map((i) => [`${i}.png`, png])) };
}

const square = (pixels) => ({
  size: Array(2)
    .fill(Math.floor(Math.sqrt(pixels)))
    .join('x'),
});
const GRADIENT =
  '<RadialGradientBrush x:Key="glow"><GradientStop Color="Red" /><GradientStop Offset="1" /></RadialGradientBrush>';

// prettier-ignore
export const FILLING = [
  ['elements', 1_250_000, (count) => page('', '<Border />'.repeat(count))],
  ['controls', 60_000, (count) => page('', '<Button Content="Click here, or somewhere else if that suits you better, or else do not click at all, as nothing happens when you click, however long the text on the button may be" />'.repeat(count))],
  ['uses of a model', 950_000, (count) => page(multiplied('Model3DGroup', model(), count), showing('all'))],
  ['points of a stroke', 1_050_000, (count) => page('', `<Path Stroke="Red" Data="M0,0${' 1.00,2.00 3.00,1.00'.repeat(count / 2)}" />`)],
  ['nodes of a glTF', 310_000, (count) => gltf({ nodes: Array(count).fill({ mesh: 0 }) })],
  ['triangles of a glTF', 28_000_000, gridGltf],
  ['parts of an OBJ', 380_000, (count) => ({ 'a.obj': `v 0 0 0\nv 1 0 0\nv 0 1 0\n${times(count, (i) => `o ${i}\nf 1 2 3`)}` })],
  ['texels in close-up', 390_000_000, closeUps],
  ['pixels of a gradient', 175_000_000, () => page(GRADIENT, '<Ellipse Fill="{StaticResource glow}" />'), square],
].map(([name, most, files, options = () => ({})]) => ({ name, most, files, options }));
