import { optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { attached, enumeration, property, string, type ValueType } from '../../properties/index.js';
import { length, restricted } from './layout-values.js';
import { fontWeight } from '../../paint/text/font-weight.js';

const fontStyle = enumeration('FontStyle', ['Normal', 'Italic', 'Oblique']);
// prettier-ignore
const fontStretch = enumeration('FontStretch', [
  'UltraCondensed', 'ExtraCondensed', 'Condensed', 'SemiCondensed', 'Normal', 'Medium',
  'SemiExpanded', 'Expanded', 'ExtraExpanded', 'UltraExpanded',
]);
const fontSize = restricted(length, (size) => size >= 0.001 && size <= 35_791, 'a size from 0.001 to 35791');

/** A family's name, or several with commas between. */
export const FontFamily: ValueType<string, string> = { ...string, typeName: 'FontFamily' };

/** The values of a property under their names in code, for `{x:Static FontWeights.Bold}`. */
function namedValues<Value>(typeName: string, type: ValueType<Value>): Record<string, Value | string> {
  const entries = (type.choices ?? []).map((name) => [
    name.charAt(0).toLowerCase() + name.slice(1),
    type.from(name as never),
  ]);
  return { typeName, ...(Object.fromEntries(entries) as Record<string, Value>) };
}

/** WPF's named weights of type. */
export const FontWeights = namedValues('FontWeights', fontWeight);
/** WPF's named slants of type. */
export const FontStyles = namedValues('FontStyles', fontStyle);
/** WPF's named widths of type. */
export const FontStretches = namedValues('FontStretches', fontStretch);

const inherited = { inherits: true, affects: 'layout' } as const;
const OWNER = 'TextElement';

/** How text looks. Any element may set them for the text below it, as `TextElement.FontSize` does. */
export const fontProperties = {
  fontFamily: attached(OWNER, 'fontFamily', property(FontFamily, 'Segoe UI', inherited)),
  fontSize: attached(OWNER, 'fontSize', property(fontSize, 12, inherited)),
  fontWeight: attached(OWNER, 'fontWeight', property(fontWeight, 'Normal', inherited)),
  fontStyle: attached(OWNER, 'fontStyle', property(fontStyle, 'Normal', inherited)),
  fontStretch: attached(OWNER, 'fontStretch', property(fontStretch, 'Normal', inherited)),
  foreground: attached(
    OWNER,
    'foreground',
    property(optionalBrush, new SolidColorBrush('Black').freeze(), { inherits: true }),
  ),
};
