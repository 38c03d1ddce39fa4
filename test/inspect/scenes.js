// Small scenes in parts, one element to a line, so that a test can name the line it expects.
import { flatImage, NAMESPACES } from '../support/workspace.js';

const attributes = (values) =>
  Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${value}"`)
    .join('');

export const tag = (name, values = {}, ...children) =>
  children.length
    ? `<${name}${attributes(values)}>\n${children.join('\n')}\n</${name}>`
    : `<${name}${attributes(values)} />`;

const png = (color, alpha = 1) => flatImage(color).ensureAlpha(alpha).png().toBuffer();
export const IMAGES = {
  'a.png': await png('teal'),
  'black.png': await png('black'),
  'clear.png': await png('teal', 0),
};

export const QUAD = { Positions: '-1,-1,0 1,-1,0 1,1,0 -1,1,0', TriangleIndices: '0 1 2 0 2 3' };
export const UVS = '0,1 1,1 1,0 0,0';
export const quadAt = (z, half = 1) => ({
  ...QUAD,
  Positions: `${-half},${-half},${z} ${half},${-half},${z} ${half},${half},${z} ${-half},${half},${z}`,
});

/** Eight shared corners, wound outwards. */
export const CUBE = {
  Positions: '-1,-1,1 1,-1,1 1,1,1 -1,1,1 -1,-1,-1 1,-1,-1 1,1,-1 -1,1,-1',
  TriangleIndices: '0 1 2 0 2 3 1 5 6 1 6 2 5 4 7 5 7 6 4 0 3 4 3 7 3 2 6 3 6 7 4 5 1 4 1 0',
};
export const ROUND_CUBE = { ...CUBE, Normals: CUBE.Positions };

/** An upright strip of a cylinder of radius 1, between two angles from the Z axis. */
export function arc(from, to) {
  const angles = [0, 1, 2].map((step) => ((from + (step * (to - from)) / 2) * Math.PI) / 180);
  const [xs, zs] = [Math.sin, Math.cos].map((part) => angles.map((angle) => part(angle).toFixed(5)));
  return {
    Positions: xs.map((x, i) => `${x},-1,${zs[i]} ${x},1,${zs[i]}`).join(' '),
    TriangleIndices: '0 2 3 0 3 1 2 4 5 2 5 3',
  };
}

export const diffuse = (Brush = 'Tomato') => tag('DiffuseMaterial', { Brush });
export const unlit = (Brush) => tag('v:UnlitMaterial', { 'xmlns:v': 'urn:viewport3d', Brush });
export const painted = (brush) => tag('DiffuseMaterial', {}, tag('DiffuseMaterial.Brush', {}, brush));
export const gradient = (values = {}) =>
  tag(
    'LinearGradientBrush',
    { EndPoint: '1,0', ...values },
    ...['Red', 'Yellow', 'Green'].map((Color, i) => tag('GradientStop', { Color, Offset: i / 2 })),
  );

export function model(mesh = QUAD, material = diffuse(), ...more) {
  return tag(
    'GeometryModel3D',
    {},
    tag('GeometryModel3D.Geometry', {}, tag('MeshGeometry3D', mesh)),
    ...(material ? [tag('GeometryModel3D.Material', {}, material)] : []),
    ...more,
  );
}

export const LIGHT = tag('DirectionalLight', { Direction: '0.2,-0.3,-1' });

/** A lit quad before a camera, unless told otherwise. A `camera` of null leaves it out. */
export function viewport({ camera = {}, lights = [LIGHT], models = [model()], extra = [] } = {}) {
  const lens = tag('PerspectiveCamera', { Position: '0,0,6', ...camera });
  const content = tag('ModelVisual3D.Content', {}, tag('Model3DGroup', {}, ...lights, ...models));
  const parts = [...(camera ? [tag('Viewport3D.Camera', {}, lens)] : []), tag('ModelVisual3D', {}, content)];
  return tag('Viewport3D', {}, ...parts, ...extra);
}

/** Markup as a whole file. */
export const file = (markup) => markup.replace(/^<[\w.:]+/, `$& ${NAMESPACES}`);

export function storyboard(animation) {
  const begin = tag('BeginStoryboard', {}, tag('Storyboard', {}, animation));
  return tag('Viewport3D.Triggers', {}, tag('EventTrigger', { RoutedEvent: 'Viewport3D.Loaded' }, begin));
}
