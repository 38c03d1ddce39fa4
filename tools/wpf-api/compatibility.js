// Makes docs/compatibility.md, by looking for each of WPF's and Helix's members in the built package.
import { readFileSync } from 'node:fs';
import * as library from 'viewport3d';
import * as wpfExplanations from './explanations.js';
import * as helixExplanations from './helix-explanations.js';

const readJson = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8'));
const WPF = { ...wpfExplanations, file: 'explanations.js', members: readJson('members.json') };
const HELIX = {
  ...helixExplanations,
  file: 'helix-explanations.js',
  members: Object.fromEntries(
    Object.entries(readJson('helix.json')).map(([name, { properties = {}, members = [], events = [] }]) => [
      name,
      [...Object.keys(properties), ...members, ...events.map((event) => `event ${event}`)],
    ]),
  ),
};
const STAND_INS = {
  Polygon: library.Polygon2D,
  LineSegment: library.LineSegment2D,
  Freezable: library.DependencyObject,
  Animatable: library.DependencyObject,
};
/** Fields exist only on an instance, and abstract members only on a subclass. */
const EXAMPLES = {
  GeneralTransform3D: new library.GeneralTransform3DGroup(),
  RayHitTestParameters: new library.RayHitTestParameters([0, 0, 0], [0, 0, 1]),
  PointHitTestParameters: new library.PointHitTestParameters([0, 0]),
  ...helixExplanations.examples(library),
};
/** What the page says once, and not for each type. */
const COMMON = /^(\.ctor|Clone|CloneCurrentValue|ToString|Equals|Parse|\w+Property)$/;

const camelCase = (name) => name[0].toLowerCase() + name.slice(1);
const cell = (items) => [...new Set(items)].join(', ');
const table = (heads, rows) =>
  [heads, heads.map(() => '-'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

function has(typeName, kind, name) {
  const type = STAND_INS[typeName] ?? library[typeName];
  if (name === '.ctor') return !type.isAbstract;
  if (kind === 'event') return false;
  const key = camelCase(name);
  if (kind === 'static' || typeof type !== 'function') return key in type;
  return (
    key in type.prototype ||
    (Object.hasOwn(HELIX.members, typeName) && key in type) ||
    key in (EXAMPLES[typeName] ?? new type())
  );
}

/** Throws if there is none, and adds the one that it finds to `used`. */
function explain({ OTHER_FORMS, OMISSIONS, file }, subject, used) {
  const found = [...OTHER_FORMS, ...OMISSIONS].find(([, pattern]) => pattern.test(subject));
  if (!found) throw new Error(`${subject} is neither implemented nor explained in tools/wpf-api/${file}`);
  used.add(found);
  return found;
}

function rowFor(api, typeName, members, used) {
  const exists = STAND_INS[typeName] ?? library[typeName];
  const [here, lacking] = [[], exists ? [] : [explain(api, typeName, used)]];
  for (const [name, kind] of (exists ? members : []).map((member) => member.split(' ').reverse())) {
    if (!has(typeName, kind, name)) lacking.push(explain(api, `${typeName}.${name}`, used));
    else if (!COMMON.test(name) || typeName === 'Freezable') here.push(camelCase(name));
  }
  const namesIn = (list) => cell(list.filter((entry) => lacking.includes(entry)).map(([name]) => name));
  return [cell(here.sort()), namesIn(api.OTHER_FORMS), namesIn(api.OMISSIONS)];
}

/** Types of which there is the same to say share a row. */
function typeRows(api, used) {
  const types = new Map();
  for (const [typeName, members] of Object.entries(api.members)) {
    const row = rowFor(api, typeName, members, used).join(' | ');
    types.set(row, [...(types.get(row) ?? []), typeName]);
  }
  return Array.from(types, ([row, names]) => [cell(names.map((name) => `**${name}**`)), row]);
}

/** The table of types, and the two tables that it refers to. */
function tablesFor(api, [otherForms, leftOut]) {
  const used = new Set();
  const rows = typeRows(api, used);
  const idle = [...api.OTHER_FORMS, ...api.OMISSIONS].find((entry) => !used.has(entry));
  if (idle) throw new Error(`the explanation "${idle[0]}" in tools/wpf-api/${api.file} explains nothing`);
  const link = (text, heading) =>
    `[${text}](#${heading.replace(/^#+ /, '').toLowerCase().replaceAll(' ', '-')})`;
  const explained = (list) => list.map(([name, , text]) => [name, text]);
  return `<!-- prettier-ignore -->
${table(['Type', 'Here', link('In another form', otherForms), link('Left out', leftOut)], rows)}

${otherForms}

${table(['What', 'Write'], explained(api.OTHER_FORMS))}

${leftOut}

${table(['What', 'Why'], explained(api.OMISSIONS))}`;
}

export function compatibilityPage() {
  return `# Compatibility with WPF

<!-- \`npm run docs\` writes this page: see tools/wpf-api/README.md. -->

Every public type and member of \`System.Windows.Media.Media3D\` in WPF 10, and of the classes that 3D code uses with it, is here, or is in one of the two lists below. [Moving from WPF](moving-from-wpf.md#from-c-to-typescript) has the rules for porting C#. Other pages say what there is of [2D](reference/2d.md), [controls](reference/controls.md), [brushes](reference/brushes.md), [animation](reference/animation.md), [bindings](reference/bindings.md) and [Helix Toolkit](reference/helix.md).

## Types

A row has the members that the type itself declares in WPF. Constructors, \`clone\`, \`cloneCurrentValue\`, \`toString\`, \`equals\`, \`parse\` and the \`…Property\` identifiers are there too, and are not repeated. Of the protected members, [a class of your own](reference/scenes.md#classes-of-your-own) has \`visual3DModel\` and \`onUpdateModel\`; for \`AddVisual3DChild\`, extend a class that has \`children\`.

${tablesFor(WPF, ['## In another form', '## Left out'])}

## Helix Toolkit

This table has every public type of HelixToolkit.Wpf 2.27, with the members that the type itself declares. XAML may set every property and handle every event of every element. [Helix](reference/helix.md) and [Shapes](reference/shapes.md) describe them.

${tablesFor(HELIX, ['### Helix in another form', '### Left out of Helix'])}
`;
}
