import * as v from 'viewport3d';

/** A level rectangle that faces up. */
export const sheet = (left, right, back, front, y = 0) =>
  new v.MeshGeometry3D({
    positions: [left, y, front, right, y, front, right, y, back, left, y, back],
    textureCoordinates: '0,1 1,1 1,0 0,0',
    triangleIndices: '0 1 2 0 2 3',
  });

export const model = (mesh, material = new v.DiffuseMaterial('White')) =>
  new v.GeometryModel3D(mesh, material);
export const ball = (options) => new v.MeshBuilder().addSphere(options).toMesh();

/** The side of the pictures of `fromAbove`, which show X and Z from -5 to 5. */
export const SIDE = 200;
export const PER_UNIT = SIDE / 10;

/** Looks straight down, with X to the right and Z down the picture. `scale` multiplies the whole world. */
export function fromAbove(models, scale = 1) {
  const group = new v.Model3DGroup(models);
  group.transform = new v.ScaleTransform3D(scale, scale, scale);
  const camera = new v.OrthographicCamera({
    position: [0, 20 * scale, 0],
    lookDirection: '0,-1,0',
    upDirection: '0,0,-1',
    width: 10 * scale,
    nearPlaneDistance: scale,
  });
  const viewport = new v.Viewport3D({ camera, width: SIDE, height: SIDE });
  viewport.children.add(new v.ModelVisual3D(group));
  return viewport;
}

export const pixelOf = (x, z) => [x, z].map((place) => Math.floor((place + 5) * PER_UNIT));

/** The red level at a place on the ground. */
export function levelAt({ data }, x, z) {
  const [column, row] = pixelOf(x, z);
  return data[4 * (row * SIDE + column)];
}

/** Where along X, between two places, a picture is half way from dark to as bright as `unshadowed`. */
export function edgeBetween(picture, unshadowed, from, to, z = 0) {
  let lit = 0;
  for (let x = from + 0.5 / PER_UNIT; x < to; x += 1 / PER_UNIT)
    lit += levelAt(picture, x, z) / levelAt(unshadowed, x, z);
  return to - lit / PER_UNIT;
}

export const worstDifference = (a, b) =>
  a.data.reduce((most, level, at) => Math.max(most, Math.abs(level - b.data[at])), 0);

/** RGBA floats of a panorama, from the radiance that comes from each direction. */
export function panorama(width, radianceAt) {
  const height = width / 2;
  const data = new Float32Array(4 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const around = 2 * Math.PI * (((pixel % width) + 0.5) / width - 0.5);
    const down = (Math.PI * (Math.floor(pixel / width) + 0.5)) / height;
    const direction = [Math.cos(around) * Math.sin(down), Math.cos(down), Math.sin(around) * Math.sin(down)];
    data.set([...radianceAt(...direction), 1], 4 * pixel);
  }
  return { width, height, data, linearColorSpace: 'linear-rec709' };
}

/** A Radiance file, with each channel of each row in runs, or with plain pixels. */
export function radianceFile({ width, height, data }, { runs = true, lineEnd = '\n' } = {}) {
  const bytes = [];
  for (let y = 0; y < height; y++) {
    const row = Array.from({ length: width }, (_, x) => {
      const rgb = [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
      const exponent = Math.floor(Math.log2(Math.max(...rgb, 1e-30))) + 1;
      return [...rgb.map((value) => Math.floor(value * 2 ** (8 - exponent))), exponent + 128];
    });
    if (!runs) bytes.push(...row.flat());
    else bytes.push(2, 2, width >> 8, width & 255);
    for (let at = 0; runs && at < 4 * width; at += 8) {
      const part = row.slice(at % width, (at % width) + 8).map((pixel) => pixel[Math.floor(at / width)]);
      bytes.push(...(new Set(part).size === 1 ? [128 + 8, part[0]] : [8, ...part]));
    }
  }
  const header = ['#?RADIANCE', 'FORMAT=32-bit_rle_rgbe', '', `-Y ${height} +X ${width}`, ''].join(lineEnd);
  return Buffer.concat([Buffer.from(header), Buffer.from(bytes)]);
}
