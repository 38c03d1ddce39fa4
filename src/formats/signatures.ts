// Recognises a file by its content, either to read a file that has no known extension or to name its format in a
// message.
import { InputError } from '../diagnostics/input-error.js';
import { decodeText } from '../diagnostics/text-encoding.js';
import { MODEL_FORMATS, type ModelFormat, modelFormatOf } from './model-formats.js';
import { isBinary, viewOf } from './read/model-file.js';

/** What to call a kind of file, its extensions, and a pattern for its first bytes. */
type FileKind = readonly [name: string, extensions: string, signature?: RegExp];

/** How many bytes are needed to recognise a file. */
export const SIGNATURE_BYTES = 1024;

/** The first match wins, so a format comes before its container. */
const KINDS: readonly FileKind[] = [
  ['a Git LFS pointer to the model', '', /^version https:\/\/git-lfs/],
  ['a web page', '', /^\s*<(!doctype html|html)/i],
  ['a GLB file', 'glb gltf', /^glTF/],
  ['a PLY file', 'ply', /^ply\s/],
  ['an STL file', 'stl', /^\s*solid\b/i],
  ['a 3DS file', '3ds', /^MM.{4}\cB\0/s],
  ['a 3MF file', '3mf', /^PK\cC\cD.*3D\/.*\.model/s],
  ['an FBX file', 'fbx', /^(Kaydara FBX Binary|\s*; FBX)/],
  ['a COLLADA file', 'dae zae', /<COLLADA\b/],
  ['an IFC file', 'ifc', /^\s*ISO-10303-21;.*'IFC/s],
  ['a STEP file', 'step stp p21', /^\s*ISO-10303-21;/],
  ['an IGES file', 'iges igs', /^.{72}S[ 0]{6}1\r?\n/],
  ['a USD file', 'usd usda usdc usdz', /^(#usda |PXR-USDC|PK\cC\cD.{26}[^\0]*\.usd)/s],
  ['a DXF file', 'dxf', /^(AutoCAD Binary DXF|(\s*999\r?\n.*\n)?\s*0\r?\nSECTION)/],
  ['a DWG file', 'dwg', /^AC10\d\d/],
  ['a LAS point cloud', 'las laz', /^LASF/],
  ['an E57 point cloud', 'e57', /^ASTM-E57/],
  ['a PCD point cloud', 'pcd', /^# \.PCD/],
  ['a text point cloud', 'xyz pts ptx'],
  ['a Gaussian splat file', 'splat ksplat spz'],
  ['a Blender file', 'blend', /^BLENDER/],
  ['a SketchUp file', 'skp'],
  ['a Rhino file', '3dm', /^3D Geometry File Format/],
  ['a 3ds Max scene', 'max'],
  ['a Maya scene', 'ma mb', /^\/\/Maya ASCII/],
  ['a Cinema 4D scene', 'c4d'],
  ['a LightWave file', 'lwo lws', /^FORM.{4}LWO/s],
  ['an Alembic file', 'abc', /^Ogawa/],
  ['a VRML file', 'wrl vrml', /^#VRML/],
  ['an X3D file', 'x3d x3dv', /<X3D\b/],
  ['an AMF file', 'amf', /<amf\b/],
  ['an OFF file', 'off', /^[CN]?OFF\s/],
  ['a DirectX model', 'x', /^xof /],
  ['a VTK file', 'vtk vtp vtu', /^# vtk|<VTKFile/],
  ['a Draco file', 'drc', /^DRACO/],
  ['a MagicaVoxel file', 'vox', /^VOX /],
  [
    "a CAD program's own file",
    'sldprt sldasm ipt iam catpart catproduct prt f3d fcstd x_t x_b sat jt rvt scad',
  ],
  ['the material library of an OBJ file', 'mtl'],
  ['compiled XAML (BAML)', 'baml'],
  ['a ZIP archive', 'zip', /^PK\cC\cD/],
  ['a gzip archive', 'gz', /^\c_[\x8b‹]/],
  ['a PNG image', 'png', /^.PNG/],
  ['a JPEG image', 'jpg jpeg', /^\xff\xd8\xff/],
  ['a PDF document', 'pdf', /^%PDF/],
  ['JSON, such as a .gltf file', 'gltf glb', /^\s*\{\s*"/],
  ['an OBJ file', 'obj', /^(v +-?[\d.]|mtllib )/m],
];

/** An OBJ file can begin with a long comment, and a ZIP archive lists its files at its end. */
const SEARCHED_BYTES = 65536;
const STL_HEADER_BYTES = 84;
const STL_FACET_BYTES = 50;

/** Returns the model format that a file's content indicates, for a file with no known extension. */
export function detectModelFormat(bytes: Uint8Array): ModelFormat | undefined {
  const textOf = (start: number, end?: number) =>
    new TextDecoder('latin1').decode(bytes.subarray(start, end));
  // A binary STL file has no signature, but its count of facets gives its length.
  const facets = (bytes.length - STL_HEADER_BYTES) / STL_FACET_BYTES;
  if (facets > 0 && viewOf(bytes).getUint32(STL_HEADER_BYTES - 4, true) === facets) return 'stl';
  const start = textOf(0, SEARCHED_BYTES).replace(/^\xef\xbb\xbf/, '');
  if (start.startsWith('PK')) {
    const names = textOf(-SEARCHED_BYTES);
    return /\.model/i.test(names) ? '3mf' : /\.dae/i.test(names) ? 'zae' : undefined;
  }
  // Of an XML file, only the root element counts.
  const searched = /^\s*</.test(start) ? /<[^!?][^>]*/.exec(start)?.[0] : start;
  const [, extensions = ''] = KINDS.find(([, , signature]) => signature?.test(searched ?? '')) ?? [];
  return modelFormatOf(`.${extensions.split(' ')[0]}`);
}

/**
 * An error that says what a file really is, for use once reading it has failed. `readAs` is the extension of the
 * format that was tried. Undefined if the file seems to be of that format, or is text of no known kind.
 */
export function wrongFormatError(file: string, bytes: Uint8Array, readAs?: string): InputError | undefined {
  const start = new TextDecoder('latin1').decode(bytes.subarray(0, SIGNATURE_BYTES));
  const has = ([, extensions]: FileKind, extension?: string): boolean =>
    Boolean(extension) && extensions.split(' ').includes(extension ?? '');
  const byName = KINDS.find((kind) => has(kind, /\.(\w+)$/.exec(file)?.[1].toLowerCase()));
  const byContent = KINDS.find(([, , signature]) => signature?.test(start));
  // Many formats are archives or plain text inside, so an extension counts for more than those signatures do.
  const isVague = !byContent || ['zip', 'gz', 'obj', 'gltf'].some((extension) => has(byContent, extension));
  const kind = isVague && byName && !modelFormatOf(file) ? byName : byContent;
  if (!kind || has(kind, readAs) || (has(kind, 'zip') && ['3mf', 'zae'].includes(readAs ?? '')))
    return undefined;

  const [name, extensions] = kind;
  const isReadable = MODEL_FORMATS.some((format) => has(kind, format));
  if (isReadable || !extensions) {
    const as = readAs ? ` as ${readAs.toUpperCase()}` : '';
    return new InputError(`cannot read ${file}${as}: it looks like ${name}`, {
      wayOut: isReadable ? 'Give the file its true extension.' : 'Download the model itself.',
    });
  }
  return new InputError(`${file} is ${name}, which viewport3d does not read`, {
    wayOut: `Export or unpack it to one of these formats: ${MODEL_FORMATS.join(', ')}.`,
  });
}

/** A file that is not a model file is tried as XAML. If that fails, this gives an error that suits the file. */
export function explainXamlError(error: unknown, file: string, bytes: Uint8Array): unknown {
  // An error in another file shows that this file was XAML.
  if (!(error instanceof InputError) || (error.location && error.location.file !== file)) return error;
  const extension = /\.\w+$/.exec(file)?.[0] ?? '';
  if (/^\.(csv|tsv|xlsx?|geojson|shp)$/i.test(extension))
    return new InputError(`${file} holds data, and is not a scene or a model`, {
      wayOut: 'Draw places with `viewport3d map`. To plot other data, see docs/figures.md.',
    });
  const isNamedAsXaml = /^(\.(xaml|xml|txt))?$/i.test(extension);
  const { reason, location, wayOut } = error;
  const hasBinary = isBinary(decodeText(bytes.subarray(0, SIGNATURE_BYTES)));
  const wrongFormat = isNamedAsXaml && !hasBinary ? undefined : wrongFormatError(file, bytes);
  if (wrongFormat) return wrongFormat;
  const formats = `The model formats are ${MODEL_FORMATS.join(', ')}: export to one of those.`;
  if (isNamedAsXaml) return error;
  if (hasBinary)
    return new InputError(`${file} is neither XAML nor a model file that viewport3d reads`, {
      wayOut: formats,
    });
  const hint = `A ${extension} file is read as XAML. ${formats}`;
  return new InputError(reason, { location, wayOut: wayOut ? `${hint}\nIf it is XAML: ${wayOut}` : hint });
}
