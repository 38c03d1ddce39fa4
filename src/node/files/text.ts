import { decodeBuffer } from 'encoding-sniffer';

export function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}

/** Honours a byte order mark or an XML declaration; UTF-8 otherwise. */
export function decodeText(bytes: Uint8Array): string {
  return decodeBuffer(asBuffer(bytes), { defaultEncoding: 'utf-8' });
}
