export { decodeText } from '../../diagnostics/text-encoding.js';

export function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}
