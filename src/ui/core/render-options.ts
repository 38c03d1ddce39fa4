import { attached, enumeration, property } from '../../properties/index.js';

/** How an element and its descendants are drawn. */
export const RenderOptions = {
  typeName: 'RenderOptions',
  edgeModeProperty: attached(
    'RenderOptions',
    'edgeMode',
    property(enumeration('EdgeMode', ['Unspecified', 'Aliased']), 'Unspecified'),
  ),
} as const;
