import { getEncoding } from 'encoding-sniffer/sniffer';

/** Honours a byte order mark or an XML declaration; UTF-8 otherwise. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(getEncoding(bytes, { defaultEncoding: 'utf-8' })).decode(bytes);
}
