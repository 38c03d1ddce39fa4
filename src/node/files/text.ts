import { decodeBuffer } from 'encoding-sniffer';

/** Honours a byte order mark or an XML declaration; UTF-8 otherwise. */
export function decodeText(bytes: Buffer): string {
  return decodeBuffer(bytes, { defaultEncoding: 'utf-8' });
}
