import { InputError } from '../../src/diagnostics/index.js';
import { modelFormatOf } from '../../src/formats/model-formats.js';
import { decodeFile, decodeText } from '../../src/diagnostics/text-encoding.js';
import { parseJson } from '../../src/diagnostics/json.js';
import { withLineFeeds } from '../../src/node/view/protocol.js';
import { OWN, WPF, XAML } from '../../src/xaml/syntax/namespaces.js';
import { notify } from '../page.js';
import { baseName, type Draft, UPRIGHT_ROTATION } from './draft.js';
import { bytesOf, filesInZip } from './dropped-files.js';
import { SceneFiles } from './scene-files.js';

/** The files that a scene or a model can name: images, materials, buffers, fonts and resource dictionaries. */
const COMPANION = /\.(png|jpe?g|gif|bmp|tiff?|webp|avif|ico|svg|tga|ktx2|mtl|bin|[ot]tf|btz?|xaml)$/i;

const Z_UP = `
  <!-- This format has Z up. -->
  <ModelVisual3D.Transform>
    <RotateTransform3D>
      <RotateTransform3D.Rotation>
        <AxisAngleRotation3D x:Name="${UPRIGHT_ROTATION}" Axis="1,0,0" Angle="-90" />
      </RotateTransform3D.Rotation>
    </RotateTransform3D>
  </ModelVisual3D.Transform>`;

/**
 * Makes a document of XAML that shows a model file, so that the user has something to edit. A model that is to be cut
 * is not turned, because a cut names the file's own axes.
 */
export async function draftOfModel(file: string, files: SceneFiles, isCut = false): Promise<Draft> {
  const { upAxisOf } = await import('../../src/formats/read-model.js');
  const up = upAxisOf(file);
  const text = `<ModelVisual3D xmlns="${WPF}"
               xmlns:x="${XAML}"
               xmlns:v="${OWN}">
  <v:FileModelVisual3D Source="${encodeURIComponent(baseName(file))}">
    <v:FileModelVisual3D.DefaultMaterial>
      <DiffuseMaterial Brush="LightSteelBlue" />
    </v:FileModelVisual3D.DefaultMaterial>
  </v:FileModelVisual3D>${up === 'z' && !isCut ? Z_UP : ''}
</ModelVisual3D>
`;
  return { file, text, files, transparency: 'correct', isModel: true, up: isCut ? up : undefined };
}

const depthOf = ({ name }: File) => name.split('/').length;

async function textOf(file: File, current: Draft): Promise<string> {
  return withLineFeeds(decodeFile(await bytesOf(file), file.name, current.files.encoding));
}

/** A project has many XAML files, so one with a viewport is preferred, and the application's file comes last. */
async function sceneAmong(files: readonly File[]): Promise<File | undefined> {
  const xamls = files.filter(({ name }) => /\.xaml$/i.test(name));
  for (const file of xamls) if (/<[\w:]*Viewport3D\b/.test(decodeText(await bytesOf(file)))) return file;
  return xamls.find(({ name }) => !/^app(lication)?\.xaml$/i.test(baseName(name))) ?? xamls.at(0);
}

/**
 * Opens a XAML file, or else a model file, from as near the top of the folders as possible. If there is neither, the
 * files are added to `current`.
 */
export async function draftOfFiles(dropped: readonly File[], current: Draft): Promise<Draft> {
  const unpacked = dropped.map(async (file) => (/^[^/]*\.zip$/i.test(file.name) ? filesInZip(file) : file));
  const files = (await Promise.all(unpacked))
    .flat()
    .sort((first, second) => depthOf(first) - depthOf(second));
  const xaml = await sceneAmong(files);
  const model = files.find(({ name }) => modelFormatOf(name));
  // JSON within a folder is more often a tool's settings than the scene's data.
  const json = dropped.find(({ name }) => /^[^/]*\.json$/i.test(name));
  const data = json && parseJson(await textOf(json, current), json.name);
  const companions = files.filter(({ name }) => COMPANION.test(name));
  if (!model && !json && companions.length === 0)
    throw new InputError(
      `there is nothing to open in ${dropped.length === 1 ? dropped[0].name : 'these files'}`,
      {
        wayOut: 'Give XAML, a model, an image, JSON data, or a folder or zip of them.',
      },
    );
  let draft = current;
  const own = new SceneFiles(false, current.files.encoding);
  if (xaml) draft = { file: xaml.name, text: await textOf(xaml, current), files: own };
  else if (model) draft = await draftOfModel(model.name, own);
  draft.files.add(files.filter((file) => file !== xaml));
  if (json) draft.data = data;
  if (draft === current) {
    const what = files.length === 1 ? files[0].name : `${files.length} files`;
    notify(`Added ${what} to ${baseName(draft.file)}.`);
  }
  return draft;
}
