import {
  BufferUtils,
  type Document,
  type GLTF,
  type JSONDocument,
  Logger,
  WebIO,
} from '@gltf-transform/core';
import type { DecoderModule } from 'draco3dgltf';
import { InputError, quote } from '../../../diagnostics/input-error.js';
import { parseJson } from '../../../diagnostics/json.js';
import { occurrences } from '../../../diagnostics/source-text.js';
import type { ModelFile } from '../model-file.js';
import { reportLeftOut } from './left-out.js';
import { checkSize, unpackedBytes } from './size.js';
import { checkStructure } from './structure.js';

const [DRACO, MESHOPT] = ['KHR_draco_mesh_compression', 'EXT_meshopt_compression'];
const GLB_BUFFER = '@glb.bin';
const [GLB_HEADER, CHUNK_HEADER] = [12, 8];
/** A buffer is in memory as the file's bytes, and again as the library's accessors. */
const BUFFER_COPIES = 2;

/** A parsed file. The library is not given the image files, so that only those which are shown are read. */
export interface OpenedDocument {
  readonly document: Document;
  readonly json: GLTF.IGLTF;
  /** The file of each texture that is not embedded, by its place in the document's list. */
  readonly imageUris: readonly (string | undefined)[];
}

/** The memory for each of the JSON's objects, with what the library and the scene make of it. */
const BYTES_PER_OBJECT = 2500;

function jsonIn(bytes: Uint8Array, file: ModelFile): unknown {
  const text = file.decodeText(bytes);
  file.countMemory(BYTES_PER_OBJECT * occurrences(text, '{'));
  try {
    return parseJson(text, file.name);
  } catch (error) {
    throw error instanceof InputError ? file.error(error.reason, error.location) : error;
  }
}

function unpack(file: ModelFile): { json: GLTF.IGLTF; binary?: Uint8Array } {
  const { bytes, view } = file;
  const chunks: Uint8Array[] = [];
  if (file.characters(0, 4) !== 'glTF') chunks.push(bytes);
  else {
    if (bytes.length < GLB_HEADER + CHUNK_HEADER || view.getUint32(8, true) > bytes.length)
      throw file.error('it is cut short');
    if (view.getUint32(4, true) !== 2) throw file.error('it is not glTF 2.0');
    for (let at = GLB_HEADER; at + CHUNK_HEADER <= bytes.length && chunks.length < 2;) {
      const end = at + CHUNK_HEADER + view.getUint32(at, true);
      if (end > bytes.length) throw file.error('it is cut short');
      chunks.push(bytes.subarray(at + CHUNK_HEADER, (at = end)));
    }
  }
  const json = jsonIn(chunks[0], file) as Partial<GLTF.IGLTF> | null;
  if (!/^2\b/.test(String(json?.asset?.version))) throw file.error('it is not glTF 2.0');
  return { json: json as GLTF.IGLTF, binary: chunks.at(1) };
}

async function readBuffers(
  file: ModelFile,
  json: GLTF.IGLTF,
  binary: Uint8Array | undefined,
): Promise<JSONDocument['resources']> {
  const resources: Record<string, Uint8Array> = binary ? { [GLB_BUFFER]: binary } : {};
  const filesRead = new Map<string, Uint8Array>();
  for (const [index, buffer] of (json.buffers ?? []).entries()) {
    const { uri, byteLength } = buffer;
    // A buffer that meshopt fills by unpacking has no bytes in the file.
    if (!uri && buffer.extensions?.[MESHOPT]) continue;
    let bytes = binary;
    if (uri?.startsWith('data:')) bytes = BufferUtils.createBufferFromDataURI(uri);
    else if (uri) {
      const found = await file.locate(uri, 'buffer');
      bytes = filesRead.get(found) ?? (await file.files.readBytes(found));
      if (!filesRead.has(found)) file.countMemory(BUFFER_COPIES * bytes.length);
      filesRead.set(found, bytes);
    }
    if (!bytes || !(bytes.length >= byteLength))
      throw file.error(
        `buffer ${index} is cut short: it has ${bytes?.length ?? 0} of ${quote(byteLength)} bytes`,
      );
    resources[(buffer.uri = `buffer-${index}`)] = bytes;
  }
  return resources as JSONDocument['resources'];
}

/** Draco's data has its own counts, whatever the accessors say, so the decoder's allocations are counted against the limit. */
function metered(decoder: DecoderModule, file: ModelFile): DecoderModule {
  const unpack = unpackedBytes(file);
  const _malloc = (bytes: number): number => {
    unpack(bytes);
    return decoder._malloc(bytes);
  };
  return Object.assign(Object.create(decoder) as DecoderModule, { _malloc });
}

async function ioFor(file: ModelFile, json: GLTF.IGLTF): Promise<WebIO> {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  const used = json.extensionsUsed ?? [];
  if (used.length === 0) return io;
  const { ALL_EXTENSIONS } = await import('@gltf-transform/extensions');
  const unknown = json.extensionsRequired?.find(
    (name) => !ALL_EXTENSIONS.some((known) => known.EXTENSION_NAME === name),
  );
  if (unknown)
    throw file.error(
      `it needs the extension ${typeof unknown === 'string' ? unknown : quote(unknown)}, which is not supported`,
    );
  io.registerExtensions(ALL_EXTENSIONS);
  if (used.includes(DRACO)) {
    const { default: draco } = await import('draco3dgltf');
    io.registerDependencies({ 'draco3d.decoder': metered(await draco.createDecoderModule(), file) });
  }
  if (used.includes(MESHOPT)) {
    const { MeshoptDecoder } = await import('./meshopt.js');
    await MeshoptDecoder.ready;
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }
  return io;
}

/** Removes the KTX2 and AVIF versions of textures that also have an ordinary image, which is sharper or can be read. */
function preferFallbackImages({ textures = [] }: GLTF.IGLTF): void {
  for (const { source, extensions = {} } of textures) {
    if (source === undefined && !extensions.EXT_texture_webp) continue;
    delete extensions.KHR_texture_basisu;
    delete extensions.EXT_texture_avif;
  }
}

/** States the defaults that the library gets wrong. */
function fillInDefaults({ cameras = [], accessors = [] }: GLTF.IGLTF): void {
  for (const { perspective } of cameras) if (perspective) perspective.zfar ??= Infinity;
  for (const { sparse } of accessors)
    for (const part of sparse ? [sparse.indices, sparse.values] : []) part.byteOffset ??= 0;
}

/** Parses and checks a file. For some kinds of damage, this throws the library's own errors. */
export async function openDocument(file: ModelFile): Promise<OpenedDocument> {
  const { json, binary } = unpack(file);
  const resources = await readBuffers(file, json, binary);
  checkStructure(json, file);
  checkSize(json, file);
  const imageUris = (json.images ?? []).map((image) => {
    const { uri } = image;
    if (!uri || uri.startsWith('data:')) return undefined;
    resources[(image.uri = 'outside')] = new Uint8Array(0);
    return uri;
  });
  reportLeftOut(json, file);
  preferFallbackImages(json);
  fillInDefaults(json);
  const io = await ioFor(file, json);
  return { document: await io.readJSON({ json, resources }), json, imageUris };
}
