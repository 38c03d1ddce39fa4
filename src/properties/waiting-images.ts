// An image that a binding or code names cannot load its file on the spot. It waits, and is read before the next
// picture.
import type { Changeable } from './changeable.js';
import type { DecodedImage } from './markup.js';
import { markHolders, selfAndDescendants, selfAndHolders, Subtree } from './tree.js';

export interface WaitingImage extends Changeable {
  readonly uriSource: string | null;
  shareBitmap(bitmap: DecodedImage): void;
}

/** Gives a waiting image its pixels or a warning. Returns a promise if the file has yet to be read. */
export type ImageReader = (image: WaitingImage, uri: string) => Promise<void> | undefined;

/** Sets whether `readWaitingImages` finds an image. */
export function setWaiting(image: WaitingImage, isWaiting: boolean): void {
  if (isWaiting) markHolders(image, Subtree.waitingImages);
  else image.subtree &= ~Subtree.waitingImages;
}

function isWaitingImage(node: Changeable): node is WaitingImage {
  return 'uriSource' in node;
}

/** Passes each waiting image beneath `root` to its scene's reader. The result has an entry for each image. */
export function readWaitingImages(root: Changeable): (Promise<void> | undefined)[] {
  const marked = [...selfAndDescendants(root, (node) => (node.subtree & Subtree.waitingImages) !== 0)];
  return marked.filter(isWaitingImage).flatMap((image) => {
    const reader = [...selfAndHolders(image)]
      .map(({ extras }) => extras?.services?.imageReader)
      .find(Boolean);
    return reader && image.uriSource ? [reader(image, image.uriSource)] : [];
  });
}
