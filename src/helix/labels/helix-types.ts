// The labels of Helix's XAML namespace. A file written for Helix keeps Helix's picture, in which a label's clear parts
// hide what is drawn after it.
import { type BaseClass, declareClass } from '../../properties/declare-class.js';
import { boolean, property } from '../../properties/index.js';
import { REBUILDS } from '../visuals/value-types.js';
import { BillboardTextGroupVisual3D, BillboardTextVisual3D } from './billboards.js';
import { TextGroupVisual3D, TextVisual3D } from './text-visual.js';

const LABELS: (BaseClass & { readonly typeName: string })[] = [
  BillboardTextGroupVisual3D,
  BillboardTextVisual3D,
  TextGroupVisual3D,
  TextVisual3D,
];

export const table = Object.fromEntries(
  LABELS.map((type) => [
    type.typeName,
    declareClass(type.typeName, type, { staysWhole: property(boolean, false) }, REBUILDS),
  ]),
);
