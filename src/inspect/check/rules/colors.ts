// Why surfaces that are in view are black, transparent or the colour of the background.
import { Color } from '../../../math/index.js';
import { type Brush, SolidColorBrush } from '../../../paint/brushes/index.js';
import type { DependencyObject } from '../../../properties/index.js';
import { PhysicalMaterial } from '../../../scene/physical/material.js';
import { nameOf } from '../../format.js';
import { isHighlight, onlyAdds } from '../../shading.js';
import type { Side, ViewportSnapshot } from '../../snapshot.js';
import type { Observation } from '../appearance.js';
import type { ColorFault } from '../color-faults.js';
import { edit, setAll } from '../edits.js';
import { differ } from '../test-renderer.js';
import { type Explanation, firstInSource, type Violation } from '../violation.js';
import type { Visibility } from '../visibility.js';

/** The colour that fixes suggest, and another for a background of that colour. */
const [NEW_COLOR, OTHER_COLOR] = ['SteelBlue', 'Tomato'];
const NEW_COLOR_WORD = 0xffb48246;

/** The fix that gives a side a plain colour, in the way that the file wrote its material. */
export function recolorFix(
  element: DependencyObject,
  layer: DependencyObject | undefined,
  isBack: boolean,
  color = NEW_COLOR,
): Omit<Explanation, 'cause'> {
  const set = (object: DependencyObject, name: string) => ({
    fix: `Give it a colour, such as ${name}="${color}".`,
    edits: setAll(object, { [name]: color }),
  });
  if (layer && (layer.location || !element.location)) return set(layer, 'Brush');
  if (
    layer &&
    element.findProperty('fill') &&
    element.readLocalValue(element.propertyNamed('material')) === undefined
  )
    return set(element, 'Fill');
  if (element.findProperty('color')) return set(element, 'Color');
  const [property, markup] = [isBack ? 'BackMaterial' : 'Material', `<DiffuseMaterial Brush="${color}" />`];
  const hasProperty = element.findProperty('material');
  return {
    fix: hasProperty
      ? `Put ${markup} in <${element.typeName}.${property}>.`
      : `Give it another colour, such as ${color}.`,
    edits: [hasProperty && edit(element, { action: 'put', property, markup })],
  };
}

type Description = Pick<Violation, 'rule' | 'at'> & Explanation;

function describeFault(
  snapshot: ViewportSnapshot,
  { side, pass: { layer }, factor, result }: ColorFault,
): Description {
  const element = snapshot.elementOf(side.instance);
  const brush = layer.brush as Brush;
  const isBlack = result === 'black';
  const outcome = isBlack ? 'black' : 'invisible';
  const at = firstInSource(layer, element);
  const recolor = recolorFix(element, layer, side.isBack);
  if (layer instanceof PhysicalMaterial && factor === 'texture' && layer.baseColorMap) {
    const cause = `the BaseColorMap is ${result} in all the parts that this model's texture coordinates pick`;
    const fix = "Check the map's image and Transform, and the TextureCoordinates.";
    return { rule: `${result}-texture`, at: firstInSource(layer.baseColorMap, at), cause, fix };
  }
  // A PhysicalMaterial's Color and Brush are tested together, as its `color`.
  const isBrush =
    layer instanceof PhysicalMaterial && factor === 'color' && layer.color.equals(Color.from('White'));
  switch (isBrush ? 'brush' : factor) {
    case 'thickness': {
      const name = at.findProperty('thickness') ? 'Thickness' : 'Size';
      const cause = `these ${side.mesh.primitive} are too thin to cover a pixel`;
      return { rule: 'no-thickness', at, cause, fix: `Set ${name}="1".`, edits: setAll(at, { [name]: '1' }) };
    }
    case 'vertexColors':
      return {
        rule: `${result}-vertex-colors`,
        at: firstInSource(side.geometry, element),
        cause: `the vertex colours multiply the material, and make this model ${outcome}`,
        fix: `Remove Colors, or make them ${isBlack ? 'lighter' : 'opaque (alpha comes first)'}.`,
        edits: setAll(side.geometry, { Colors: '' }),
      };
    case 'color':
    case 'ambientColor': {
      const [name, value] =
        factor === 'color' ? ['Color', layer.color] : ['AmbientColor', layer.getValue('ambientColor')];
      return {
        rule: isBlack ? 'black-material-color' : 'invisible-material',
        at,
        cause: `the ${layer.typeName}'s ${name}, ${String(value)}, multiplies its brush and makes the model ${outcome}`,
        fix: `Set ${name}="White", and choose the colour with Brush.`,
        edits: setAll(layer, { [name]: 'White' }),
      };
    }
    case 'texture':
      return {
        rule: `${result}-texture`,
        at: firstInSource(brush, at),
        cause: `${nameOf(brush)} is ${result} in all the parts that this model's texture coordinates pick`,
        ...recolor,
        fix: `Check the brush's content, Viewport and Viewbox, and the TextureCoordinates. ${recolor.fix.replace(/^./, (first) => `Or ${first.toLowerCase()}`)}`,
      };
    default: {
      const rule = isBlack ? 'black-brush' : 'invisible-material';
      if (!isBlack && brush.opacity < 0.1 && brush.location) {
        const cause = `the brush's Opacity is ${brush.opacity}, so its model is invisible`;
        return { rule, at: brush, cause, fix: 'Set Opacity="1".', edits: setAll(brush, { Opacity: '1' }) };
      }
      const cause =
        brush instanceof SolidColorBrush
          ? `the brush's colour, ${brush.color.toString()}, makes its model ${outcome}, whatever the lights`
          : `the ${brush.typeName} paints ${isBlack ? 'only black' : 'nothing'}, so its model is ${outcome}`;
      return { rule, at, cause, ...recolor };
    }
  }
}

function sameAsBackground(snapshot: ViewportSnapshot, side: Side, background: number): Violation {
  const element = snapshot.elementOf(side.instance);
  const [red, green, blue] = [0, 8, 16].map((shift) => (background >> shift) & 255);
  // With several layers, or a highlight, any of them may be what saturates the colour.
  const layer = side.passes.length === 1 && !isHighlight(side.passes[0]) ? side.passes[0].layer : undefined;
  const color = differ(background, NEW_COLOR_WORD, 8) ? NEW_COLOR : OTHER_COLOR;
  const { fix, edits } = recolorFix(element, layer, side.isBack, color);
  return {
    rule: 'same-as-background',
    at: firstInSource(layer ?? element, element),
    instance: side.instance,
    severity: 'warning',
    explains: 'background',
    explain: () => ({
      cause: `this model is drawn in the colour of the background, ${Color.fromRgb(red, green, blue).toString()}, so it cannot be seen`,
      fix: `${fix} Or change the background.`,
      edits,
    }),
  };
}

/** For a viewport that shows nothing, or only black. Faults of the light are left to the rules for lights. */
export function* checkColors(
  snapshot: ViewportSnapshot,
  { suspects, colorFaults }: Visibility,
  { appearance, background, changesPixels }: Observation,
): Generator<Violation> {
  for (const fault of colorFaults) {
    const { side, factor, result } = fault;
    if (factor === 'light' || (result === 'black' && appearance === 'background')) continue;
    const { rule, at, ...explanation } = describeFault(snapshot, fault);
    const shared = { rule, at, instance: side.instance, explain: () => explanation };
    // Black lines and points are usual, and a black brush that was typed in a file may well be meant.
    const isStroke = side.mesh.primitive !== 'triangles';
    const mayBeMeant =
      result === 'black' && changesPixels && (isStroke || (factor === 'brush' && at.location));
    if (mayBeMeant) yield { ...shared, severity: isStroke ? 'note' : 'warning' };
    else if (
      result === 'transparent' &&
      appearance === 'black' &&
      colorFaults.some((other) => other.result === 'black')
    )
      yield { ...shared, severity: 'note' };
    else yield { ...shared, severity: 'warning', explains: appearance };
  }
  if (appearance !== 'background') return;
  const faulty = new Set(colorFaults.map(({ side }) => side));
  for (const side of suspects)
    if (!onlyAdds(side) && !faulty.has(side)) yield sameAsBackground(snapshot, side, background);
}
