// Makes docs/compatibility.md, by looking for each of WPF's members in the built package.
import { readFileSync } from 'node:fs';
import * as library from 'viewport3d';
import { OMISSIONS, OTHER_FORMS } from './explanations.js';

const MEMBERS = JSON.parse(readFileSync(new URL('members.json', import.meta.url), 'utf8'));
const STAND_INS = { Freezable: library.DependencyObject, Animatable: library.DependencyObject };
/** Fields exist only on an instance, and abstract members only on a subclass. */
const EXAMPLES = {
  GeneralTransform3D: new library.GeneralTransform3DGroup(),
  RayHitTestParameters: new library.RayHitTestParameters([0, 0, 0], [0, 0, 1]),
  PointHitTestParameters: new library.PointHitTestParameters([0, 0]),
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
  return (
    camelCase(name) in
    (kind === 'static' || typeof type !== 'function' ? type : (EXAMPLES[typeName] ?? new type()))
  );
}

/** Throws if there is none, and adds the one that it finds to `used`. */
function explain(subject, used) {
  const found = [...OTHER_FORMS, ...OMISSIONS].find(([, pattern]) => pattern.test(subject));
  if (!found)
    throw new Error(`${subject} is neither implemented nor explained in tools/wpf-api/explanations.js`);
  used.add(found);
  return found;
}

function rowFor(typeName, members, used) {
  if (!(STAND_INS[typeName] ?? library[typeName])) return ['', explain(typeName, used)[0], ''];
  const [here, lacking] = [[], []];
  for (const [name, kind] of members.map((member) => member.split(' ').reverse())) {
    if (!has(typeName, kind, name)) lacking.push(explain(`${typeName}.${name}`, used));
    else if (!COMMON.test(name) || typeName === 'Freezable') here.push(camelCase(name));
  }
  const namesIn = (list) => cell(list.filter((entry) => lacking.includes(entry)).map(([name]) => name));
  return [cell(here.sort()), namesIn(OTHER_FORMS), namesIn(OMISSIONS)];
}

/** Types of which there is the same to say share a row. */
function typeRows(used) {
  const types = new Map();
  for (const [typeName, members] of Object.entries(MEMBERS)) {
    const row = rowFor(typeName, members, used).join(' | ');
    types.set(row, [...(types.get(row) ?? []), typeName]);
  }
  return Array.from(types, ([row, names]) => [cell(names.map((name) => `**${name}**`)), row]);
}

export function compatibilityPage() {
  const used = new Set();
  const rows = typeRows(used);
  const idle = [...OTHER_FORMS, ...OMISSIONS].find((entry) => !used.has(entry));
  if (idle) throw new Error(`the explanation "${idle[0]}" in tools/wpf-api/explanations.js explains nothing`);
  const explained = (list) => list.map(([name, , text]) => [name, text]);
  return `# Compatibility with WPF

<!-- \`npm run docs\` writes this page: see tools/wpf-api/README.md. -->

Every public type and member of \`System.Windows.Media.Media3D\` in WPF 10, and of the classes that 3D code uses with it, is here, or is in one of the two lists below. [Moving from WPF](moving-from-wpf.md#your-c) has the rules for porting C#. Other pages say what there is of [2D](reference/2d.md), [controls](reference/controls.md), [brushes](reference/brushes.md), [animation](reference/animation.md), [bindings](reference/bindings.md) and [Helix Toolkit](reference/helix.md).

## Types

A row has the members that the type itself declares in WPF. Constructors, \`clone\`, \`cloneCurrentValue\`, \`toString\`, \`equals\`, \`parse\` and the \`…Property\` identifiers are there too, and are not repeated. Of the protected members, [a class of your own](reference/scenes.md#classes-of-your-own) has \`visual3DModel\` and \`onUpdateModel\`; for \`AddVisual3DChild\`, extend a class that has \`children\`.

<!-- prettier-ignore -->
${table(['Type', 'Here', '[In another form](#in-another-form)', '[Left out](#left-out)'], rows)}

## In another form

${table(['What', 'Write'], explained(OTHER_FORMS))}

## Left out

${table(['What', 'Why'], explained(OMISSIONS))}
`;
}
