// How the caps of a section look.
import { group } from 'd3-array';
import { getOrInsert, indexIn } from '../../math/groups.js';
import { Color } from '../../math/index.js';
import type { Geometry3D } from '../../mesh/mesh-geometry.js';
import { linesOf } from '../../mesh/section/hatching.js';
import type { Cap } from '../../mesh/section/section.js';
import type { Solid } from '../../mesh/section/solids.js';
import { SolidColorBrush } from '../../paint/brushes/brush.js';
import { blend } from '../../scales/palettes.js';
import { LineGeometry3D } from '../lines.js';
import {
  DiffuseMaterial,
  EmissiveMaterial,
  layersOf,
  type Material,
  MaterialGroup,
  UnlitMaterial,
} from '../materials.js';
import { GeometryModel3D, Model3DGroup } from '../models.js';
import { type Transform3D, TranslateTransform3D } from '../transforms.js';
import type { Visual3D } from '../visuals.js';
import { CutVisual3D } from './replace-geometry.js';

/** The colours of caps whose parts have no colour of their own to tell them apart. */
const PALETTE = ['#F0B35B', '#7DB4E0', '#E58C7F', '#93C99A', '#B9A1D9', '#E6D873', '#79CBC6', '#DDA0C0'];
const [BLACK, WHITE] = [Color.from('Black'), Color.from('White')];
const OUTLINE = new UnlitMaterial('#20242B', 1.25).freeze();
/** Each layer of caps is lifted by this share of the model's size, so that overlapping caps do not flicker. */
const LAYER_STEP = 5e-5;

/** A model's one colour, or undefined if a texture or vertex colours give it many. */
function plainColorOf({ geometry, material, backMaterial }: GeometryModel3D): Color | undefined {
  const layer = layersOf(material ?? backMaterial).at(0);
  if (!(layer?.brush instanceof SolidColorBrush) || geometry?.colors.count) return undefined;
  if ('baseColorMap' in layer && layer.baseColorMap) return undefined;
  const {
    brush: { color },
    color: tint,
  } = layer;
  return Color.fromScRgb(1, color.scR * tint.scR, color.scG * tint.scG, color.scB * tint.scB);
}

/** Each solid's cap is a light shade of its part's colour, unless all the parts have one colour. Instances of a solid share a colour. */
function colorsOf(caps: readonly Cap[], models: readonly GeometryModel3D[]): Map<Solid, Color> {
  const own = new Map(caps.map(({ solid }) => [solid, plainColorOf(models[solid.part])]));
  const areDistinct = new Set([...own.values()].map(String)).size > 1;
  const numbers = new Map<Solid['shell'], number>();
  const fromPalette = ({ shell }: Solid): Color =>
    Color.from(PALETTE[indexIn(numbers, shell) % PALETTE.length]);
  return new Map(
    [...own].map(([solid, color]) => [
      solid,
      areDistinct && color ? blend([color, WHITE], 0.35) : fromPalette(solid),
    ]),
  );
}

function modelOf(geometry: Geometry3D, material: Material, transform?: Transform3D): GeometryModel3D {
  return new GeometryModel3D({ geometry, material, backMaterial: material, transform });
}

/** The visuals of the caps. `models` are the parts that were cut, and `size` is the diagonal of the box around them. */
export function capVisuals(
  caps: readonly Cap[],
  models: readonly GeometryModel3D[],
  size: number,
  { isHatched, subtracts }: { readonly isHatched: boolean; readonly subtracts?: boolean },
): Visual3D[] {
  if (caps.length === 0) return [];
  const colors = colorsOf(caps, models);
  const [faces, lines] = [new Model3DGroup({ name: 'caps' }), new Model3DGroup()];
  const known = new Map<string, { face: Material; hatching: Material }>();
  for (const [{ outward }, inPlane] of group(caps, ({ plane }) => plane)) {
    for (const { cap, outline, hatching, layer } of linesOf(inPlane, size)) {
      const color = colors.get(cap.solid) as Color;
      const materials = getOrInsert(known, String(color), () => ({
        // Half of the colour is emitted, so that a cap which faces away from the lights can still be read.
        face: isHatched
          ? new MaterialGroup([
              new DiffuseMaterial(blend([color, BLACK], 0.45)),
              new EmissiveMaterial(blend([color, BLACK], 0.45)),
            ])
          : new DiffuseMaterial(color),
        hatching: new UnlitMaterial(blend([color, BLACK], 0.5), 0.9),
      }));
      const lift = outward.multiply((subtracts ? -1 : 1) * layer * LAYER_STEP * size);
      const transform = isHatched && layer > 0 ? new TranslateTransform3D(...lift.toArray()) : undefined;
      faces.children.add(modelOf(cap.mesh, materials.face, transform));
      if (!isHatched) continue;
      for (const [positions, material] of [
        [hatching, materials.hatching],
        [outline, OUTLINE],
      ] as const)
        if (positions.length > 0)
          lines.children.add(
            new GeometryModel3D({ geometry: new LineGeometry3D({ positions }), material, transform }),
          );
    }
  }
  return isHatched ? [new CutVisual3D(faces), new CutVisual3D(lines, [], true)] : [new CutVisual3D(faces)];
}
