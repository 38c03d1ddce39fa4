import type { Content } from '../documents/draft.js';
import { byId, make, onClick } from '../page.js';

/** An entry of gallery.json. */
export interface Example extends Content {
  readonly name: string;
  readonly topic: string;
  readonly title: string;
  readonly lesson: string;
}

export function startGallery(examples: readonly Example[], open: (example: Example) => void): void {
  const dialog = byId('gallery', HTMLDialogElement);
  const cardOf = (example: Example) => {
    const onclick = () => {
      dialog.close();
      open(example);
    };
    return make(
      'button',
      { onclick },
      make('img', { loading: 'lazy', src: `gallery/${example.name}.webp`, alt: '' }),
      make('small', {}, example.topic),
      make('b', {}, example.title),
      make('span', { className: 'quiet' }, example.lesson),
    );
  };
  byId('examples').append(...examples.map(cardOf));
  onClick('show-gallery', () => dialog.showModal());
}
