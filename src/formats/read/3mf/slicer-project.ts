// Slicers keep colours outside 3MF's own properties. A project lists its filaments, and its settings give each
// object or part a filament, by a number from 1. The number 0 means the filament of the enclosing object.
import { type MaterialSpec, satinSpec } from '../../material-spec.js';
import type { Archive } from '../archive.js';
import type { ModelFile } from '../model-file.js';
import { readXmlTree, type XmlElement } from '../xml-tree.js';
import { colorFromHex } from './properties.js';

/** What a slicer's settings say of an object, or of a piece of one. */
export interface PieceSettings {
  readonly name?: string;
  readonly filament: number;
  /** False for a shape that only steers the slicer, such as a modifier or a support blocker. */
  readonly isPrinted: boolean;
}

/** An object's own settings, with those of its pieces. */
export interface ObjectSettings extends PieceSettings {
  /** Bambu Studio and OrcaSlicer: the object's components, by their object ids. A shared mesh repeats its id. */
  readonly parts: ReadonlyMap<number, readonly PieceSettings[]>;
  /** PrusaSlicer: runs of the object's triangles. */
  readonly volumes: readonly (PieceSettings & { readonly first: number; readonly last: number })[];
}

/** The filaments and settings of a slicer's project. Both are empty for any other 3MF file. */
export interface SlicerProject {
  readonly filaments: readonly (MaterialSpec | undefined)[];
  /** By the id of an object in the root part. */
  readonly objects: ReadonlyMap<number, ObjectSettings>;
}

function pieceSettings(element: XmlElement, file: ModelFile): PieceSettings {
  const values = new Map(element.all('metadata').map((item) => [item.get('key'), item.get('value')]));
  const kind =
    element.get('subtype') ?? values.get('volume_type') ?? (values.get('modifier') === '1' ? 'modifier' : '');
  const [name, isPrinted] = [values.get('name'), !/negative|modifier|support/i.test(kind)];
  if (/negative/i.test(kind)) file.leaveOut('the holes that negative parts cut', name);
  else if (!isPrinted) file.leaveOut("the slicer's modifiers and support controls", name);
  return { name, filament: Number(values.get('extruder')) || 0, isPrinted };
}

function objectSettings(object: XmlElement, file: ModelFile): ObjectSettings {
  const parts = new Map<number, PieceSettings[]>();
  for (const part of object.all('part')) {
    const [id, settings] = [part.number('id'), pieceSettings(part, file)];
    if (!parts.get(id)?.push(settings)) parts.set(id, [settings]);
  }
  const volumes = object.all('volume').map((volume) => ({
    ...pieceSettings(volume, file),
    first: volume.number('firstid'),
    last: volume.number('lastid'),
  }));
  return { ...pieceSettings(object, file), parts, volumes };
}

/** Bambu Studio and OrcaSlicer keep their print settings as JSON. */
function bambuColors(text: string, file: ModelFile): string[] {
  try {
    return [(JSON.parse(text) as { filament_colour?: unknown }).filament_colour ?? []].flat().map(String);
  } catch {
    file.leaveOut("the filaments' colours, since the project's settings are damaged");
    return [];
  }
}

/** PrusaSlicer has a line for each setting. An extruder's colour, if it is set, replaces its filament's. */
function prusaColors(text: string): string[] {
  const list = (name: string): string[] =>
    new RegExp(`^; ${name} = (.*)`, 'm').exec(text)?.[1].replaceAll('"', '').split(';') ?? [];
  const [extruders, filaments] = [list('extruder_colour'), list('filament_colour')];
  return (extruders.length > filaments.length ? extruders : filaments).map(
    (_, i) => extruders[i] || filaments[i] || '',
  );
}

/** Reads the project files of Bambu Studio, OrcaSlicer or PrusaSlicer, if the package has them. */
export async function readSlicerProject(archive: Archive, file: ModelFile): Promise<SlicerProject> {
  const [bambu, prusa] = ['project_settings', 'Slic3r_PE'].map((name) =>
    archive.find(`Metadata/${name}.config`),
  );
  const settings = bambu ?? prusa;
  const text = settings ? file.decodeText(await archive.read(settings)) : '';
  const filaments = (bambu ? bambuColors(text, file) : prusaColors(text)).map((hex, i) => {
    // Alpha is dropped. A clear filament has an alpha of 0, but its print can still be seen.
    const color = colorFromHex(hex.trim().slice(0, 7));
    return color && satinSpec(color, `Filament ${i + 1}`);
  });
  const path =
    archive.find('Metadata/model_settings.config') ?? archive.find('Metadata/Slic3r_PE_model.config');
  const objects = path ? readXmlTree(file, await archive.read(path), path).all('object') : [];
  return {
    filaments,
    objects: new Map(objects.map((object) => [object.number('id'), objectSettings(object, file)])),
  };
}
