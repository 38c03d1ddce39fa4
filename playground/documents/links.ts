// A scene in a URL's fragment, which a browser never sends to a server.
import { InputError } from '../../src/diagnostics/index.js';
import { withLineFeeds } from '../../src/node/view/protocol.js';
import type { Content } from './draft.js';

/** Chromium refuses a URL longer than 2 MB. The limit also applies when decompressing, to stop a compression bomb. */
const MAX_BYTES = 1_400_000;

function bounded(tooLarge: InputError): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      if ((size += chunk.length) > MAX_BYTES) throw tooLarge;
      controller.enqueue(chunk);
    },
  });
}

/** Encodes a scene as compressed JSON in URL-safe base 64. */
export async function pack({ file, text, data, time, transparency, lenient }: Content): Promise<string> {
  const json = new Blob([JSON.stringify({ file, text, data, time, transparency, lenient })]);
  if (json.size > MAX_BYTES)
    throw new InputError('This scene is too large for a link.', { wayOut: 'Export the XAML instead.' });
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  const binary = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Decodes a link's scene. A link is untrusted input, so only known fields of the right types are taken. */
export async function unpack(packed: string): Promise<Content> {
  const unreadable = new InputError('This link is cut short, damaged or too large, so it was not opened.');
  try {
    const binary = atob(packed.replaceAll('-', '+').replaceAll('_', '/'));
    const json = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))])
      .stream()
      .pipeThrough(new DecompressionStream('deflate'))
      .pipeThrough(bounded(unreadable));
    const { file, text, data, time, transparency, lenient } = (await new Response(json).json()) as Record<
      string,
      unknown
    >;
    if (typeof file !== 'string' || typeof text !== 'string') throw unreadable;
    return {
      file,
      text: withLineFeeds(text),
      data,
      time: typeof time === 'number' && time > 0 && time < Infinity ? time : 0,
      transparency: transparency === 'correct' ? 'correct' : 'wpf',
      lenient: lenient === true,
    };
  } catch {
    throw unreadable;
  }
}
