import { InputError } from '../../src/diagnostics/index.js';
import { modelFormatOf } from '../../src/formats/model-formats.js';
import { decodeText } from '../../src/diagnostics/text-encoding.js';
import { OWN, WPF } from '../../src/xaml/syntax/namespaces.js';
import { baseName, type Draft } from './draft.js';
import { bytesOf, SceneFiles } from './scene-files.js';

const Z_UP = `
  <!-- This format has Z up. -->
  <ModelVisual3D.Transform>
    <RotateTransform3D>
      <RotateTransform3D.Rotation>
        <AxisAngleRotation3D Axis="1,0,0" Angle="-90" />
      </RotateTransform3D.Rotation>
    </RotateTransform3D>
  </ModelVisual3D.Transform>`;

/** Makes a document of XAML that shows a model file, so that the user has something to edit. */
export async function draftOfModel(file: string, files: SceneFiles): Promise<Draft> {
  const { upAxisOf } = await import('../../src/formats/read-model.js');
  const text = `<ModelVisual3D xmlns="${WPF}"
               xmlns:v="${OWN}">
  <v:FileModelVisual3D Source="${encodeURIComponent(baseName(file))}">
    <v:FileModelVisual3D.DefaultMaterial>
      <DiffuseMaterial Brush="LightSteelBlue" />
    </v:FileModelVisual3D.DefaultMaterial>
  </v:FileModelVisual3D>${upAxisOf(file) === 'z' ? Z_UP : ''}
</ModelVisual3D>
`;
  return { file, text, files, transparency: 'correct', isModel: true };
}

async function dataIn(file: File): Promise<unknown> {
  const text = decodeText(await bytesOf(file));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${file.name} is not JSON: ${(error as Error).message}`);
  }
}

/** Opens the first XAML file, or else the first model file. If there is neither, the files are added to `current`. */
export async function draftOfFiles(dropped: readonly File[], current: Draft): Promise<Draft> {
  const named = (pattern: RegExp) => dropped.find(({ name }) => pattern.test(name));
  const [xaml, json] = [named(/\.xaml$/i), named(/\.json$/i)];
  const model = dropped.find(({ name }) => modelFormatOf(name));
  const data = json && (await dataIn(json));
  let draft = current;
  if (xaml) {
    const text = decodeText(await bytesOf(xaml)).replace(/\r\n?/g, '\n');
    draft = { file: xaml.name, text, files: new SceneFiles() };
  } else if (model) draft = await draftOfModel(model.name, new SceneFiles());
  draft.files.add(dropped.filter((file) => file !== xaml));
  if (json) draft.data = data;
  return draft;
}
