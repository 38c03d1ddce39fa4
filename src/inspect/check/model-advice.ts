// A model file has no XAML to edit. Its findings are worded in the terms of its own format and of the command.
import { modelFormatOf } from '../../formats/model-formats.js';
import type { DependencyObject } from '../../properties/index.js';
import { type ModelTerms, termsOf } from '../model-terms.js';
import type { ViewportSnapshot } from '../snapshot.js';
import type { Violation } from './violation.js';

/** `part` names the model or its material. `paint` offers the option that replaces materials, where there is one. */
type Advice = (terms: ModelTerms, part: string, paint: string) => { cause?: string; fix: string };

const REEXPORT = 'Recalculate the normals in the modelling program, and export the file again.';

const blackColor: Advice = ({ color }, part, paint) => ({
  cause: `${color} makes ${part} black`,
  fix: `Give it a lighter colour${paint}.`,
});
const badNormals: Advice = ({ normals }, part) => ({
  cause: `the normals of ${part} do not point out of its faces, so the light misses them`,
  fix: `Remove ${normals}, so that normals are calculated from the faces.`,
});
const badMapping: Advice = ({ coordinates, texture }, part, paint) => ({
  cause: `the texture coordinates of ${part} enclose no area, so ${texture} is not spread over it`,
  fix: `Correct ${coordinates}${paint}.`,
});

const ADVICE: Partial<Record<string, Advice>> = {
  'black-brush': blackColor,
  'black-material-color': blackColor,
  'black-texture': ({ texture, coordinates }, part, paint) => ({
    cause: `${texture} is black wherever ${part} uses it`,
    fix: `Check the image and ${coordinates}${paint}.`,
  }),
  'transparent-texture': ({ texture }, part, paint) => ({
    cause: `${texture} is transparent wherever ${part} uses it`,
    fix: `Check the image's alpha channel${paint}.`,
  }),
  'invisible-material': ({ opacity }, part, paint) => ({
    cause: `${opacity} makes ${part} invisible`,
    fix: `Make it opaque${paint}.`,
  }),
  'black-vertex-colors': ({ vertexColors }, part, paint) => ({
    cause: `the vertex colours (${vertexColors}) make ${part} black, because they multiply its material`,
    fix: `Lighten or remove them${paint}.`,
  }),
  'transparent-vertex-colors': ({ vertexColors }, part, paint) => ({
    cause: `the alpha of the vertex colours (${vertexColors}) makes ${part} invisible`,
    fix: `Make them opaque or remove them${paint}.`,
  }),
  'same-as-background': () => ({ fix: 'Choose another background, such as --background gray.' }),
  'zero-normals': badNormals,
  'normals-miss-light': badNormals,
  'normals-against-winding': badNormals,
  'flat-texture-coordinates': badMapping,
  'facing-away': ({ twoSided }, part) => ({
    cause: `the camera sees only the back of ${part}, whose material is one-sided`,
    fix: `Look from the other side with --view, or ${twoSided}.`,
  }),
  'inside-out': ({ twoSided }) => ({ fix: `${REEXPORT} Or ${twoSided}.` }),
  'mixed-winding': ({ twoSided }) => ({ fix: `${REEXPORT} Or ${twoSided}.` }),
  'coincident-surfaces': (_, part) => ({
    cause: `${part} lies in the same plane as another part, so rounding decides which of them shows`,
    fix: 'Move one of them a little in the modelling program, or delete it.',
  }),
  'transparent-hides': (_, part) => ({
    cause: `${part} is translucent, but hides parts that are behind it and later in the file`,
    fix: 'Render with --transparency correct.',
  }),
  'zero-scale': (_, part) => ({
    cause: `a node's transform flattens ${part}, which then covers no pixel`,
    fix: 'Give the node a scale other than 0 along every axis.',
  }),
  'too-small': (_, part) => ({
    cause: `${part} is smaller than a pixel`,
    fix: "Check the part's scale and units, and look for stray vertices far from the rest.",
  }),
};

/** The format of the file that a visual such as FileModelVisual3D loads. */
function linkedFormatOf(node: DependencyObject): string | undefined {
  const source = node.findProperty('source') && node.getValue('source');
  return typeof source === 'string' ? modelFormatOf(source) : undefined;
}

/** Rewords a violation if its model came from a model file. `sceneFormat` is given if the whole scene did. */
export function inModelTerms(
  violation: Violation,
  snapshot: ViewportSnapshot,
  sceneFormat: string | undefined,
): Violation {
  const { rule, instance } = violation;
  const advice = ADVICE[rule];
  if (!advice || instance === undefined) return violation;
  const path = snapshot.pathTo(instance);
  const format = sceneFormat ?? path.map(linkedFormatOf).find(Boolean);
  if (!format) return violation;
  const { material, geometry } = snapshot.tree.models[instance];
  const name = path.findLast((node) => node.name)?.name;
  const part =
    (name ? `the part ${JSON.stringify(name)}` : 'the model') +
    (material?.name ? ` (material ${JSON.stringify(material.name)})` : '');
  const paint =
    sceneFormat && geometry && 'normals' in geometry ? ', or paint the model with --color steelblue' : '';
  const { cause, fix } = advice(termsOf(format), part, paint);
  return { ...violation, explain: () => ({ cause: cause ?? violation.explain().cause, fix }) };
}
