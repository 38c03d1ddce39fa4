// What is wrong with a model's materials, wherever the camera is.
import { counted } from '../../../diagnostics/input-error.js';
import { textureBounds } from '../../../mesh/mesh-geometry.js';
import {
  type Brush,
  GradientBrush,
  LinearGradientBrush,
  SolidColorBrush,
  TileBrush,
} from '../../../paint/brushes/index.js';
import { solidTint } from '../../../paint/textures/brush-paint.js';
import type { Changeable } from '../../../properties/changeable.js';
import type { DependencyObject } from '../../../properties/index.js';
import { type GeometryModel3D, MeshGeometry3D } from '../../../scene/index.js';
import { layersOf, MaterialLayer } from '../../../scene/materials.js';
import { PhysicalMaterial } from '../../../scene/physical/material.js';
import { lacksContent } from '../../../studio/fallback-materials.js';
import { formatVector, nameOf } from '../../format.js';
import { edit, rewriteMesh, setAll } from '../edits.js';
import { type Explanation, firstInSource, type Violation } from '../violation.js';
import { recolorFix } from './colors.js';

const NEW_BRUSH = 'SteelBlue';

function noMaterial({ material }: GeometryModel3D, element: Changeable): Violation {
  const at = material instanceof MaterialLayer ? firstInSource(material, element) : element;
  const markup = `<DiffuseMaterial Brush="${NEW_BRUSH}" />`;
  const explain = (): Explanation =>
    at === material
      ? {
          cause: `this ${at.typeName} has no Brush, so its model is not drawn`,
          fix: `Set Brush="${NEW_BRUSH}". Color only filters the brush.`,
          edits: setAll(at, { Brush: NEW_BRUSH }),
        }
      : {
          cause: `this ${at.typeName} has no Material${material ? ' with a Brush' : ''}, so it is not drawn`,
          fix: `Put ${markup} in <${at.typeName}.Material>.`,
          edits: [edit(at, { action: 'put', property: 'Material', markup })],
        };
  return { rule: 'no-material', at, severity: 'warning', explains: 'empty', explain };
}

/** Why a layer's brush shows nothing, if it does not. */
function clearBrush(layer: MaterialLayer, element: DependencyObject): Explanation | undefined {
  if (layer instanceof PhysicalMaterial && layer.alphaMode === 'Opaque') return undefined;
  const brush = layer.brush as Brush;
  const replaced = (cause: string): Explanation => ({ cause, ...recolorFix(element, layer, false) });
  if (!(brush.opacity > 0))
    return {
      cause: "the brush's Opacity is 0, so its model is invisible",
      fix: 'Set Opacity="1".',
      edits: setAll(brush, { Opacity: '1' }),
    };
  if (lacksContent(brush))
    return replaced(`the ${brush.typeName} has nothing to show, so its model is invisible`);
  if (solidTint(brush)?.[3] !== 0) return undefined;
  return replaced(
    brush instanceof SolidColorBrush
      ? `the brush's colour, ${brush.color.toString()}, is transparent (alpha comes first), so its model is invisible`
      : `the ${brush.typeName} has no colour, so its model is invisible`,
  );
}

/** Texture coordinates that lay a brush over the two longest sides of the mesh's box, the right way up. */
function planarMapping({ positions, bounds }: MeshGeometry3D): number[] {
  const [starts, sizes] = [bounds.location.toArray(), bounds.size.toArray()];
  const thinnest = sizes.lastIndexOf(Math.min(...sizes));
  const [across, down] = [
    [2, 1],
    [0, 2],
    [0, 1],
  ][thinnest];
  const share = (vertex: number, axis: number): number =>
    (positions.numbers[3 * vertex + axis] - starts[axis]) / (sizes[axis] || 1);
  return Array.from({ length: 2 * positions.count }, (_, at) => {
    const part = share(at >> 1, at % 2 ? down : across);
    return Number((at % 2 && down === 1 ? 1 - part : part).toFixed(4));
  });
}

function checkMapping(mesh: MeshGeometry3D, brush: Brush, element: Changeable): Violation | undefined {
  const [given, needed] = [mesh.textureCoordinates.count, mesh.positions.count];
  const { x, y, width, height } = textureBounds(mesh);
  const isLinear = brush instanceof LinearGradientBrush;
  const result = `${nameOf(brush)} ${isLinear ? 'is one colour all over' : 'shows nothing'}`;
  const fault = (rule: string, cause: string): Violation => ({
    rule,
    at: firstInSource(mesh, element),
    severity: 'warning',
    explains: isLinear || rule === 'too-few-texture-coordinates' ? 'texture' : 'empty',
    explain: () => ({
      cause,
      ...rewriteMesh(mesh, 'Give each position a point of the brush, from 0,0 at its top left to 1,1', {
        TextureCoordinates: planarMapping(mesh),
      }),
    }),
  });
  if (given === 0)
    return fault('no-texture-coordinates', `this mesh has no TextureCoordinates, so ${result}`);
  const isFlat = isLinear ? width === 0 && height === 0 : width === 0 || height === 0;
  if (!isFlat) {
    const cause = `this mesh has ${counted(needed, 'position')} but ${counted(given, 'texture coordinate')}, so the rest are 0,0 and smear the brush`;
    return given < needed ? fault('too-few-texture-coordinates', cause) : undefined;
  }
  const same =
    width === height
      ? `is ${formatVector([x, y])}`
      : `has ${width ? `v = ${formatVector([y])}` : `u = ${formatVector([x])}`}`;
  // In absolute units, this is how a colour is picked from a palette.
  if (brush instanceof TileBrush && brush.viewportUnits === 'Absolute') {
    const cause = `every texture coordinate ${same}, so only one line of ${nameOf(brush)} is stretched over the mesh`;
    return { ...fault('flat-texture-coordinates', cause), severity: 'note' };
  }
  if (brush instanceof GradientBrush && brush.mappingMode === 'Absolute') return undefined;
  const cause = `every texture coordinate ${same}, and a brush fills their bounding box, which has no area, so ${result}`;
  const flat = fault('flat-texture-coordinates', cause);
  if (!isLinear) return flat;
  const fix =
    'Set MappingMode="Absolute" to pick the colour at that point, or spread the coordinates from 0 to 1.';
  return {
    ...flat,
    at: firstInSource(brush, flat.at),
    explain: () => ({ cause, fix, edits: setAll(brush, { MappingMode: 'Absolute' }) }),
  };
}

/** Black vertex colours leave a lit PhysicalMaterial only its reflections, so the picture is dark but not blank. */
function blackVertexColors(
  { geometry }: GeometryModel3D,
  layer: MaterialLayer,
  element: Changeable,
): Violation | undefined {
  if (!geometry || !(layer instanceof PhysicalMaterial) || layer.isUnlit) return undefined;
  const { colors, positions } = geometry;
  // Each colour's first number is its alpha.
  if (colors.count < positions.count || colors.stored.some((level, at) => at % 4 > 0 && level > 0))
    return undefined;
  return {
    rule: 'black-vertex-colors',
    at: firstInSource(geometry, element),
    severity: 'warning',
    explain: () => ({
      cause: 'the vertex colours multiply the material, and make this model black',
      fix: 'Remove Colors, or make them lighter.',
      edits: setAll(geometry, { Colors: '' }),
    }),
  };
}

/** Missing materials, invisible brushes and unusable texture coordinates. `element` is the model's element in the file. */
export function* checkMaterials(model: GeometryModel3D, element: DependencyObject): Generator<Violation> {
  const layers = [...layersOf(model.material), ...layersOf(model.backMaterial)];
  if (layers.length === 0) {
    yield noMaterial(model, element);
    return;
  }
  const [first] = layers;
  const clear = layers.every((layer) => clearBrush(layer, element)) && clearBrush(first, element);
  if (clear) {
    const at = firstInSource(first.brush as Brush, first, element);
    yield { rule: 'invisible-material', at, severity: 'note', explains: 'empty', explain: () => clear };
    return;
  }
  const black = blackVertexColors(model, first, element);
  if (black) yield black;
  const mesh = model.geometry;
  for (const { brush } of layers) {
    const found =
      brush && mesh instanceof MeshGeometry3D && !solidTint(brush) && checkMapping(mesh, brush, element);
    if (found) yield found;
  }
}
