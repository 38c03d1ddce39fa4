import { attachedMembers, enumeration, property } from '../../properties/index.js';

/** How an element and its descendants are drawn. */
export const RenderOptions = {
  typeName: 'RenderOptions',
  ...attachedMembers('RenderOptions', {
    edgeMode: property(enumeration('EdgeMode', ['Unspecified', 'Aliased']), 'Unspecified'),
  }),
} as const;

/** How the text in an element is drawn. */
export const TextOptions = {
  typeName: 'TextOptions',
  ...attachedMembers('TextOptions', {
    /** Animated draws letters in their true shapes, where the others fit small ones to the pixel grid. */
    textHintingMode: property(enumeration('TextHintingMode', ['Auto', 'Fixed', 'Animated']), 'Auto', {
      inherits: true,
    }),
  }),
} as const;
