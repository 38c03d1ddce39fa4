import { attachedMembers } from '../properties/declare-class.js';
import { type DependencyObject, enumeration, property } from '../properties/index.js';

const bitmapScalingMode = enumeration('BitmapScalingMode', [
  'Unspecified',
  'LowQuality',
  'HighQuality',
  'Linear',
  'Fant',
  'NearestNeighbor',
]);

/** How an element and its descendants are drawn. */
export const RenderOptions = {
  typeName: 'RenderOptions',
  ...attachedMembers('RenderOptions', {
    edgeMode: property(enumeration('EdgeMode', ['Unspecified', 'Aliased']), 'Unspecified'),
    /**
     * On an element or a DrawingGroup, NearestNeighbor keeps the pixels of scaled bitmaps sharp. The other modes
     * are linear.
     */
    bitmapScalingMode: property(bitmapScalingMode, 'Unspecified'),
  }),
} as const;

/** Whether an element or a DrawingGroup asks for nearest-neighbour scaling. Undefined if its parent decides. */
export function asksForNearestNeighbor(owner: DependencyObject): boolean | undefined {
  const mode = owner.getValue(RenderOptions.bitmapScalingModeProperty);
  return mode === 'Unspecified' ? undefined : mode === 'NearestNeighbor';
}

/** How the text in an element is drawn. */
export const TextOptions = {
  typeName: 'TextOptions',
  ...attachedMembers('TextOptions', {
    /** Has no effect, because letters are never hinted. */
    textHintingMode: property(enumeration('TextHintingMode', ['Auto', 'Fixed', 'Animated']), 'Auto', {
      inherits: true,
    }),
  }),
} as const;
