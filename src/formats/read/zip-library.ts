// The part of zip.js that is used. The build ships this module once; see tools/shared-libraries.js.
export { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
