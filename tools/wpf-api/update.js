// Asks real WPF for its public API and its answers, and rewrites the three files that hold them. See README.md.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as library from 'viewport3d';
import { writeFormatted } from '../generated.js';

/** What is listed member by member, besides Media3D itself. */
const AROUND_3D =
  /^(UIElement3D|DependencyObject|Freezable|Animatable|BindingOperations|VisualTreeHelper|HitTest(Result|(Filter|Result)Behavior)|PointHitTest\w+)$/;
const NOT_FOR_XAML = /^(EventArgs|Exception|Attribute|Delegate|WeakEventManager|TypeConverter)$/;

function runCSharp(program, output) {
  execFileSync('tools/wpf-api/run-csharp', [`tools/wpf-api/${program}`, output], { stdio: 'inherit' });
}

function listApi() {
  const folder = mkdtempSync(join(tmpdir(), 'wpf-api-'));
  try {
    runCSharp('ListApi.cs', join(folder, 'api.json'));
    return JSON.parse(readFileSync(join(folder, 'api.json'), 'utf8')).sort((a, b) =>
      a.name < b.name ? -1 : 1,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Overloads count as one member. */
function memberList(types) {
  const nameOf = ({ name, kind, isStatic }) =>
    (kind === 'Event' ? 'event ' : isStatic ? 'static ' : '') + name;
  const chosen = types.filter(
    ({ name, namespace }) => namespace.endsWith('.Media3D') || AROUND_3D.test(name),
  );
  return Object.fromEntries(
    chosen.map(({ name, members }) => [name, [...new Set(members.map(nameOf))].sort()]),
  );
}

/** The names by which XAML can speak of a member, each with the sign that wpf-catalog.ts expects. */
function namesInXaml({ name, kind, isStatic, isIndexer, canSet, isCollection, parameters }, { members }) {
  if (kind === 'Event') return isStatic ? [] : [`!${name}`];
  if (kind === 'Field') return name.endsWith('Event') ? [`!${name.slice(0, -'Event'.length)}`] : [];
  if (kind === 'Method')
    return isStatic && /^Set/.test(name) && parameters.length === 2 ? [`.${name.slice(3)}`] : [];
  if (kind !== 'Property' || isStatic || isIndexer) return [];
  if (canSet || isCollection) return [name];
  return members.some((member) => member.name === `${name}Property`) ? [`=${name}`] : [];
}

/** A file can make one, hold one, or name one of its static members. */
function isForXaml({ name, namespace, bases, members }) {
  if (namespace.endsWith('.TextFormatting') || name.endsWith('AnimationBase')) return false;
  if (bases.some((base) => NOT_FOR_XAML.test(base))) return false;
  if (bases.includes('DependencyObject') || bases.includes('ValueType')) return true;
  return members.some(
    ({ name, kind, isStatic, canSet, parameters }) =>
      kind === 'Constructor' || canSet || (isStatic && (!parameters || name.startsWith('Set'))),
  );
}

/** Pages download the list, so it leaves out the many 3D and animation classes that lack nothing here. */
function isWhole(type) {
  const declared = library[type.name]?.properties;
  const isDeclared = (name) => declared && name[0].toLowerCase() + name.slice(1) in declared;
  const names = type.members.flatMap((member) => namesInXaml(member, type));
  return (
    /\.(Media3D|Animation)$/.test(type.namespace) &&
    type.name in library &&
    (!declared || names.every(isDeclared))
  );
}

function wrapped(words, indent) {
  return words
    .join(' ')
    .match(/\S.{0,107}(?= |$)/g)
    .join(`\n${indent}`);
}

function catalogue(types) {
  const enumerations = types.filter(({ bases }) => bases[0] === 'Enum');
  const wanted = types.filter((type) => !enumerations.includes(type) && isForXaml(type) && !isWhole(type));
  const bases = new Set(wanted.flatMap((type) => type.bases));
  const classes = types.filter(
    (type) => wanted.includes(type) || (bases.has(type.name) && !type.name.endsWith('AnimationBase')),
  );
  const known = new Set(classes.map(({ name }) => name));
  const entries = classes.map((type) => {
    const base = type.bases.find((name) => known.has(name));
    const members = new Set(type.members.flatMap((member) => namesInXaml(member, type)));
    return wrapped([base ? `${type.name}:${base}` : type.name, ...members], '  ');
  });
  return `// Names from the public API of WPF 10, by which a typo is told from something that is not implemented.
// tools/wpf-api/update.js writes this file.

/** \`Type:Base Property =ReadOnlyProperty .AttachedProperty !Event\`; an indented line continues the one before. */
export const WPF_CLASSES = \`\\\n${entries.join('\n')}\`;

export const WPF_ENUMERATIONS = \`\\\n${wrapped(
    enumerations.map(({ name }) => name),
    '',
  )}\`;
`;
}

const types = listApi();
await writeFormatted('tools/wpf-api/members.json', JSON.stringify(memberList(types)));
await writeFormatted('src/xaml/types/wpf-names.ts', catalogue(types));
runCSharp('Answers.cs', 'test/wpf-api/answers.json');
