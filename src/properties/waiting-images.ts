// Images that were named by a binding or in code, where nothing can wait for a file.
import type { Changeable } from './changeable.js';
import type { DecodedImage } from './markup.js';
import { selfAndHolders } from './tree.js';

export interface WaitingImage extends Changeable {
  readonly uriSource: string | null;
  shareBitmap(bitmap: DecodedImage): void;
}

/** Ends an image's wait, with pixels or a warning. If the file has yet to be read, the result says when it has been. */
export type ImageReader = (image: WaitingImage, uri: string) => Promise<void> | undefined;

const references = new WeakMap<WaitingImage, WeakRef<WaitingImage>>();
const waiting = new Set<WeakRef<WaitingImage>>();

export function setWaiting(image: WaitingImage, isWaiting: boolean): void {
  const reference = references.get(image) ?? new WeakRef(image);
  references.set(image, reference);
  if (isWaiting) waiting.add(reference);
  else waiting.delete(reference);
}

/** Hands each waiting image under `root` to the reader of its scene. The result has an entry for each. */
export function readWaitingImages(root: Changeable): (Promise<void> | undefined)[] {
  const readings = [];
  for (const reference of waiting) {
    const image = reference.deref();
    if (!image?.uriSource) {
      waiting.delete(reference);
      continue;
    }
    const holders = selfAndHolders(image);
    const reader = [...holders].map((holder) => holder.services?.imageReader).find(Boolean);
    if (reader && holders.has(root)) readings.push(reader(image, image.uriSource));
  }
  return readings;
}
