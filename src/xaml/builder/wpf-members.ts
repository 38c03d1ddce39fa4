// Tells a member that WPF has, and this library does not declare, from a mistake.
import { InputError, withArticle } from '../../diagnostics/input-error.js';
import { suggestName } from '../../diagnostics/suggest.js';
import { capitalized } from '../../properties/letter-case.js';
import { Changeable } from '../../properties/changeable.js';
import { attachedPropertiesOf, readOnlyError } from '../../properties/property.js';
import { showsInPicture, wpfLineage } from '../types/wpf-catalog.js';
import { isSubclass, nameOf, ownPropertyOf, type XamlType } from '../types/xaml-type.js';
import type { NodeContext } from './node-context.js';

/** The names of a class and its bases, here and in WPF. */
function lineageOf(type: XamlType): string[] {
  const names = new Set<string>();
  for (
    let base = type as XamlType | null;
    base?.typeName;
    base = Object.getPrototypeOf(base) as XamlType | null
  )
    for (const name of [base.typeName, ...wpfLineage(base.typeName).map((known) => known.name)])
      names.add(name);
  return [...names];
}

/** A property or event in the catalogue of WPF's names. */
export interface WpfMember {
  readonly owner: string;
  readonly name: string;
  /** A dot for an attached property, an equals sign for a read-only one, an exclamation mark for an event. */
  readonly sign: string;
}

/** The events of Helix's classes, and their properties that only code can use here, written as in the catalogue. */
const HELIX_MEMBERS: ReadonlyMap<string, string> = new Map([
  [
    'CameraController',
    '!LookAtChanged !ZoomedByRectangle CameraLookDirection CameraPosition CameraTarget CameraUpDirection',
  ],
  ['FileModelVisual3D', '!ModelLoaded'],
  ['HelixViewport3D', '!CameraChanged !LookAtChanged !ZoomedByRectangle'],
  ['MeshVisual3D', 'TriangleIndexToFaceIndex'],
  ['ViewCubeVisual3D', '!Clicked'],
]);

const wpfMembers = new WeakMap<XamlType, WpfMember[]>();

function wpfMembersOf(type: XamlType): WpfMember[] {
  let members = wpfMembers.get(type);
  if (members) return members;
  members = lineageOf(type).flatMap((owner) =>
    [...(wpfLineage(owner).at(0)?.members ?? []), ...(HELIX_MEMBERS.get(owner)?.split(' ') ?? [])].map(
      (member) => ({
        owner,
        name: member.replace(/^\W/, ''),
        sign: /^\W?/.exec(member)?.[0] ?? '',
      }),
    ),
  );
  if (isSubclass(type, Changeable)) members.push({ owner: 'Freezable', name: 'Changed', sign: '!' });
  wpfMembers.set(type, members);
  return members;
}

/** Whether, in WPF, `owner` has the member from a class that `type` derives from too. */
export function inheritsInWpf(type: XamlType, owner: XamlType, name: string): boolean {
  return wpfMembersOf(owner).some((member) => member.name === name && lineageOf(type).includes(member.owner));
}

/**
 * Finds an undeclared member in the catalogue, and warns if ignoring it changes the picture. Throws if WPF
 * would refuse it.
 */
export function findWpfMember(
  context: NodeContext,
  type: XamlType,
  owner: XamlType,
  name: string,
  object: object | undefined,
): WpfMember {
  const lineage = lineageOf(type);
  const candidates = wpfMembersOf(owner).filter(
    (member) => member.sign === '.' || member.sign === '!' || lineage.includes(member.owner),
  );
  const fold = (text: string): string => (context.scope.document.ignoresCase ? text.toLowerCase() : text);
  const known = candidates.find((member) => fold(member.name) === fold(name));
  if (known?.sign === '=' && object) throw readOnlyError(known.owner, known.name);
  if (known) {
    if (known.sign !== '!' && !type.standsIn && showsInPicture(`${known.owner}.${known.name}`))
      context.warn({ reason: `${known.owner}.${known.name} is not implemented, so it is left out` });
    return known;
  }
  if (!isSubclass(type, owner) && ownPropertyOf(owner, name, false)) {
    throw new InputError(`${nameOf(owner)}.${name} cannot be set on ${withArticle(nameOf(type))}`, {
      wayOut: `Put it directly inside ${withArticle(nameOf(owner))}.`,
    });
  }
  const attached = attachedPropertiesOf(owner).map((property) => property.name);
  const own = isSubclass(type, owner)
    ? Object.keys(owner.properties ?? (object instanceof Changeable ? {} : (object ?? {})))
    : [];
  const names = new Set([
    ...[...own, ...attached].map(capitalized),
    ...candidates.filter(({ sign }) => sign !== '=').map((member) => member.name),
  ]);
  const reason = `${nameOf(owner)} has no property ${name}`;
  const { builder } = context.scope;
  // A compiler has checked the names in an application's files, so there an unknown name is one that we lack.
  const isCompiled = [...builder.files.documents.values()].some(({ root }) => root.className);
  if (!(builder.isLenient && (isCompiled || owner.standsIn)) && !context.scope.isOptional)
    throw new InputError(reason, { wayOut: suggestName(name, names) });
  context.warn({ reason: `${reason}, so it is left out`, wayOut: suggestName(name, names) });
  return { owner: nameOf(owner), name, sign: '' };
}
