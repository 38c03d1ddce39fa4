import { Brush, SolidColorBrush } from '../../paint/brushes/brush.js';
import * as math from '../../math/index.js';
import * as properties from '../../properties/index.js';
import * as scene from '../../scene/index.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';
import { HELIX, OWN, SYSTEM, WPF, XAML } from '../syntax/namespaces.js';
import { Application, ComponentResourceKey, StaticResource } from './language.js';
import * as system from './system.js';
import type { TypeTable } from './xaml-type.js';

/** Tables that load together, and only when a file names something that the tables before them lack. */
export type TableGroup = () => readonly (TypeTable | Promise<TypeTable>)[];

/** The types that make a scene of meshes, lights and solid colours. */
export const BASIC_3D_TYPES: TypeTable = { ...scene, SolidColorBrush, StaticResource, Viewport3D };

const SHAPES: TableGroup = () => [
  import('../../helix/visuals/index.js'),
  import('../../helix/viewport/extensions.js'),
];
const LABELS: TableGroup = () => [
  import('../../helix/labels/index.js'),
  import('../../helix/viewport/index.js'),
];

/** For each namespace, its tables in the order in which they load. */
export const BUILT_IN_TABLES: ReadonlyMap<string, readonly TableGroup[]> = new Map<string, TableGroup[]>([
  [
    WPF,
    [
      () => [math, properties, BASIC_3D_TYPES, { Application, Brush, ComponentResourceKey }],
      () => [
        import('../../paint/brushes/index.js'),
        import('../../scene/viewport-2d-visual-3d.js'),
        import('../../ui/core/index.js'),
        import('./system-resources.js'),
      ],
      () => [import('../../animation/index.js')],
      () => [
        import('../../paint/drawing/index.js'),
        import('../../properties/binding/index.js'),
        import('../../ui/panels/index.js'),
        import('../../ui/shapes/index.js'),
        import('../../ui/text/index.js'),
        import('../../ui/styles/index.js'),
      ],
      () => [import('../../ui/controls/index.js')],
      () => [import('../../helix/viewport/input-bindings.js').then(({ wpfTypes }) => wpfTypes)],
    ],
  ],
  [XAML, [() => [import('./intrinsics.js'), system.primitives]]],
  [SYSTEM, [() => [system.primitives]]],
  [
    OWN,
    [
      () => [import('../../scene/extensions.js'), import('../../ui/items-visual/index.js')],
      () => [import('../../scene/physical/index.js')],
      SHAPES,
      LABELS,
      () => [import('../../effects/index.js')],
      () => [import('../../helix/composites/index.js')],
      () => [import('../../figures/index.js')],
    ],
  ],
  [
    HELIX,
    [
      SHAPES,
      () => [...LABELS(), import('../../helix/labels/helix-types.js').then(({ table }) => table)],
      () => [import('../../helix/materials/presets.js')],
      () => [import('../../helix/viewport/xaml-types.js').then(({ table }) => table)],
      () => [import('../../helix/composites/index.js')],
      () => [import('../../helix/viewport/stand-ins.js').then(({ table }) => table)],
    ],
  ],
  ['clr-namespace:_3DTools', [() => [import('../../helix/libraries/3d-tools.js')]]],
  ['clr-namespace:Petzold.Media3D', [() => [import('../../helix/libraries/petzold.js')]]],
]);
