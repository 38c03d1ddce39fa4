import { declareClass } from '../../properties/index.js';
import { TextBlock } from '../text/text-block.js';

/** Removes the first single underscore, which marks an access key. A double underscore stands for one underscore. */
export function withoutAccessKey(text: string): string {
  let isMarked = false;
  return text.replace(/_(.)/gs, (pair, next: string) => {
    if (next === '_') return next;
    const shown = isMarked ? pair : next;
    isMarked = true;
    return shown;
  });
}

/** Text in which an underscore marks an access key, and is not shown. */
export class AccessText extends declareClass(
  'AccessText',
  TextBlock,
  {},
  { content: 'text', positional: ['text'] },
) {
  protected override get shownText(): string {
    return withoutAccessKey(super.shownText);
  }
}
