import { enumeration, property } from '../../properties/index.js';
import { attachedMembers } from '../../properties/declare-class.js';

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
    /** Has no effect, because letters are never hinted. */
    textHintingMode: property(enumeration('TextHintingMode', ['Auto', 'Fixed', 'Animated']), 'Auto', {
      inherits: true,
    }),
  }),
} as const;
