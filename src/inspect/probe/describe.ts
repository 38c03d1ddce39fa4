import { describePlace, formatList, formatNumber, formatVector } from '../format.js';
import { type ModelTerms, termsOf } from '../model-terms.js';
import type {
  Bytes,
  LightTrace,
  PhysicalTrace,
  Probe,
  ProbeHit,
  Shading,
  Step,
  VertexTrace,
  ViewportTrace,
} from './types.js';

const indent = (lines: readonly string[], by = '    '): string[] => lines.map((line) => line && by + line);

/** A colour as text. An alpha of 255 is left out. */
function bytes(color: Bytes): string {
  return color.slice(0, 3).join(',') + (color.length < 4 || color[3] === 255 ? '' : ` alpha ${color[3]}`);
}

function hex([red, green, blue, alpha]: Bytes): string {
  const parts = alpha === 255 ? [red, green, blue] : [alpha, red, green, blue];
  return `#${parts.map((part) => part.toString(16).toUpperCase().padStart(2, '0')).join('')}`;
}

function table(rows: readonly (readonly string[])[]): string[] {
  // A row's last cell may be long, so it does not count towards its column's width.
  const widths: number[] = [];
  for (const row of rows)
    row
      .slice(0, -1)
      .forEach(({ length }, column) => (widths[column] = Math.max(widths.at(column) ?? 0, length)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths.at(column) ?? 0))
      .join('   ')
      .trimEnd(),
  );
}

function lightNote({ color, cosine, strength }: LightTrace, normal: VertexTrace['normal']): string {
  if (!color.some(Boolean)) return ': the light is black';
  if (!normal?.some(Boolean)) return ': the normal has no direction';
  if (cosine <= 0) return cosine < 0 ? ': faces away' : ': edge-on';
  if (strength === 0) return ': out of its range or cone';
  return strength === undefined || strength > 0.999
    ? ''
    : `, at ${formatNumber(100 * strength, 3)}% strength`;
}

function vertexRows(vertex: VertexTrace, isBack: boolean): string[][] {
  const { index, weight, normal, averagedFrom: from } = vertex;
  const origin = from
    ? `${from.length > 1 ? 'averaged from triangles' : 'from triangle'} ${formatList(from)}`
    : 'given';
  const about = normal
    ? `, normal ${formatVector(normal, 3)} (${origin}${isBack ? '; reversed for the back' : ''})`
    : '';
  return [[`vertex ${index}`, `weight ${weight.toFixed(3)}${about}`], ...lightRows(vertex)];
}

function lightRows({ normal, ambient, lights, color }: NonNullable<Shading['pixel']>): string[][] {
  const terms = [
    ...(ambient?.some(Boolean) ? [[bytes(ambient), 'ambient light']] : []),
    ...lights.map((light) => [
      bytes(light.contribution),
      `${describePlace(light.light)}, cosine ${light.cosine.toFixed(4)}${lightNote(light, normal)}`,
    ]),
  ];
  return [
    ...terms.map(([amount, source], i) => ['', `${i ? '+' : ' '} ${amount}`, source]),
    ...(terms.length > 1 ? [['', `= ${bytes(color.slice(0, 3))}`]] : []),
  ];
}

function physicalRows(physical: PhysicalTrace, where: string): string[][] {
  const { baseColor, metallic, roughness, occlusion, normalTexel, exposure, sources } = physical;
  const rows = [
    ['base colour', `  ${bytes(baseColor)}`, `the material's colours and the mesh's, multiplied${where}`],
  ];
  if (metallic === undefined) return [...rows, ['light', '  none', 'the material is unlit']];
  rows.push(['metallic', `  ${metallic}`], ['roughness', `  ${roughness}`]);
  if (normalTexel) rows.push(['normal map', `  ${bytes(normalTexel)}`, '128,128,255 is flat']);
  if (occlusion)
    rows.push(['occlusion', `  ${occlusion}`, "the share of the environment's light that is taken away"]);
  return [
    ...rows,
    ...sources.map(({ source, color }) => ['light', `  ${bytes(color)}`, `from ${source}, if that were all`]),
    sources.length
      ? ['', '', `these are added in linear light, then tone mapped at exposure ${exposure}`]
      : ['light', '  none', 'the surface reflects and emits no light here'],
  ];
}

function shadingLines(
  step: Step,
  shading: Shading,
  beneath: Bytes,
  samples: number,
  terms?: ModelTerms,
): string[] {
  const {
    vertexColor,
    materialColor,
    ambientColor,
    vertices,
    pixel,
    shadows = [],
    light,
    brush,
    source,
    blend,
    writesDepth,
    after,
  } = shading;
  const isLit = vertices.some(({ normal }) => normal);
  const hasLights = (pixel ? [pixel] : vertices).some(
    ({ ambient, lights }) => lights.length > 0 || ambient?.some(Boolean),
  );
  const shown = (color: Bytes) => bytes(blend === 'add' ? color.slice(0, 3) : color);
  const where = brush.textureCoordinate
    ? ` at texture coordinate ${formatVector(brush.textureCoordinate, 3)}`
    : '';
  const how = blend === 'add' ? 'added to' : source[3] === 255 ? 'replaces' : 'blended over';
  const part = step.passed.length < samples ? ` in ${step.passed.length} of ${samples} samples` : '';
  const result = [
    [
      'source',
      `= ${shown(source)}`,
      `${how} ${bytes(beneath)}${part}; ${writesDepth ? 'writes' : 'does not write'} depth`,
    ],
    ['pixel', `  ${bytes(after)}`],
  ];
  const colorRows = vertexColor
    ? [['colours', `× ${shown(vertexColor)}`, `the vertex colours${terms ? ` (${terms.vertexColors})` : ''}`]]
    : [];
  if (shading.physical) {
    const factors = vertexColor ? [['material', `  ${bytes(brush.color)}`], ...colorRows] : [];
    return table([...factors, ...physicalRows(shading.physical, where), ...result]);
  }
  const filters = [
    ...(materialColor ? [`${terms?.color ?? "the material's Color"}, ${bytes(materialColor)}`] : []),
    ...(ambientColor && !terms ? [`the material's AmbientColor, ${bytes(ambientColor)}`] : []),
  ];
  const lightSum =
    (pixel ? 'the light at this pixel' : 'the vertices, mixed by weight') +
    (shadows.length ? ', less the shadows' : '');
  const lightOrigin =
    (hasLights || ambientColor ? lightSum : 'no light falls on this material') +
    (filters.length ? `; each light is first multiplied by ${filters.join(', or ')}` : '');
  const brushName = terms
    ? brush.textureCoordinate
      ? terms.texture
      : "the material's colour"
    : describePlace(brush);
  return table([
    ...(isLit ? vertices.flatMap((vertex) => vertexRows(vertex, step.side === 'back')) : []),
    ...(pixel ? [['this pixel', `normal ${formatVector(pixel.normal ?? [], 3)}`], ...lightRows(pixel)] : []),
    ...shadows.map(({ light, share }) => [
      'shadow',
      `  ${Math.round(100 * share)}%`,
      `of ${describePlace(light)} arrives`,
    ]),
    [
      isLit ? 'light' : 'Color',
      `  ${shown(light)}`,
      isLit ? lightOrigin : "the material's own, whatever the lights",
    ],
    ['brush', `× ${shown(brush.color)}`, brushName + where],
    ...colorRows,
    ...result,
  ]);
}

function viewportLines({ viewport, samples, before, steps }: ViewportTrace, terms?: ModelTerms): string[] {
  const lines = [
    `${describePlace(viewport)} draws onto ${bytes(before)}${steps.length ? '' : ', but nothing covers this pixel'}`,
  ];
  let beneath = before;
  for (const [index, step] of steps.entries()) {
    const { model, primitive, number, side, material, hiddenBy, shading } = step;
    const what = `${describePlace(model)}, ${primitive === 'triangle' ? `${side} of ` : ''}${primitive} ${number}`;
    lines.push('', `${`${index + 1}.`.padEnd(4)}${what}${material ? `, ${describePlace(material)}` : ''}`);
    if (shading) lines.push(...indent(shadingLines(step, shading, beneath, samples, terms)));
    else if (step.outcome === 'masked')
      lines.push("    not drawn: the base colour's alpha here is below the material's alpha cutoff");
    else if (material)
      lines.push(
        `    hidden by the depth that ${formatList(hiddenBy.map((hider) => `step ${hider + 1}`))} wrote`,
      );
    else if (terms)
      lines.push(`    not drawn: the material is one-sided. To see this side, ${terms.twoSided}`);
    else
      lines.push(
        `    not drawn: the model has no ${side === 'back' ? 'BackMaterial' : 'Material'} with a brush`,
      );
    beneath = shading?.after ?? beneath;
  }
  return lines;
}

function hitRow({ distance, model, triangle, isBackFace, indices, weights, point }: ProbeHit): string[] {
  return [
    formatNumber(distance, 5),
    describePlace(model),
    `${triangle}${isBackFace ? ' (back)' : ''}`,
    indices.join(),
    weights.map((weight) => weight.toFixed(3)).join(),
    formatVector(point),
  ];
}

/** A probe as text to read. */
export function describeProbe({ at, color, hits, viewports, changedBy2D, modelFormat }: Probe): string {
  const heads = ['distance', 'model', 'triangle', 'vertices', 'weights', 'point'];
  const parts = [
    [`${at.join()} is ${hex(color)} (${bytes(color)})`],
    hits.length
      ? ['Hits, nearest first', ...indent(table([heads, ...hits.map(hitRow)]))]
      : ['Nothing is hit.'],
    ...viewports.map((viewport) => viewportLines(viewport, modelFormat ? termsOf(modelFormat) : undefined)),
  ];
  if (viewports.length === 0)
    parts.push(['No viewport draws here: the colour is the background, or 2D content.']);
  if (changedBy2D)
    parts.push([`2D content above it, or an opacity or a clip, then makes the pixel ${bytes(color)}.`]);
  return parts.map((lines) => lines.join('\n')).join('\n\n');
}
