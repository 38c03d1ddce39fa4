/** The kinds of image file that a model can hold. */
export type ImageType = 'png' | 'jpeg' | 'webp' | 'ktx2';

const SIGNATURES: readonly (readonly [RegExp, ImageType])[] = [
  [/^.PNG/, 'png'],
  [/^\xff\xd8\xff/, 'jpeg'],
  [/^RIFF....WEBP/s, 'webp'],
  [/^\xabKTX 20/, 'ktx2'],
];

const textOf = (bytes: Uint8Array, length: number): string =>
  new TextDecoder('latin1').decode(bytes.subarray(0, length));

/** The kind of an image file, by its first bytes. */
export function imageTypeOf(bytes: Uint8Array): ImageType | undefined {
  const start = textOf(bytes, 12);
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1];
}

/**
 * Whether an image file has a colour profile other than sRGB. glTF ignores profiles and the other formats obey them,
 * so such a file's bytes would change colour on the way from one format to another.
 */
export function hasOwnProfile(bytes: Uint8Array): boolean {
  const header = textOf(bytes, 1 << 17);
  return /ICC_PROFILE\0|iCCP|^RIFF.{26}ICCP/s.test(header) && !/s\0?R\0?G\0?B/.test(header);
}
