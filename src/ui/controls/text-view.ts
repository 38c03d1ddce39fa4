import { optionalBrush } from '../../paint/brushes/brush.js';
import { type Point, Rect, type Size } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { declareClass, int32, property } from '../../properties/index.js';
import { fillRect } from '../../paint/painter/fill.js';
import { rectOf } from '../core/layout-values.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { breakLines } from '../text/line-breaking.js';
import { layOutParagraph } from '../text/paragraph.js';
import { TextBlock } from '../text/text-block.js';
import { type Piece, piecesOf, styleOf, textWidth } from '../text/words.js';
import type { ScrollViewer } from './scroll-viewer.js';

interface Line {
  /** The indices in the text at which the line starts and ends, without its line break. */
  readonly start: number;
  readonly end: number;
  readonly pieces: readonly Piece[];
  readonly box: Rect;
}

const SELECTION_OPACITY = 0.4;

function xAt({ start, pieces, box }: Line, index: number): number {
  let [x, left] = [box.x, index - start];
  for (const { text, style, width } of pieces) {
    if (left < text.length) return left > 0 ? x + textWidth(style, text.slice(0, left)) : x;
    [x, left] = [x + width, left - text.length];
  }
  return x;
}

/** The TextBlock in a text box, with a caret and a selection. The caret does not blink, so an idle scene stays idle. */
export class TextView extends declareClass(
  'TextBlock',
  TextBlock,
  {
    /** The two ends of the selection. Both are -1 while the text box lacks the focus. */
    caret: property(int32, -1),
    anchor: property(int32, -1),
    caretBrush: property(optionalBrush, null),
    selectionBrush: property(optionalBrush, null),
  },
  { affects: 'layout' },
) {
  /** The ScrollViewer to scroll so that the caret stays in view. */
  scroller: ScrollViewer | undefined = undefined;
  private revealed = -1;
  private knownLines: readonly Line[] | undefined = undefined;

  /** The caret position that is nearest to a point. */
  indexAt({ x, y }: Point): number {
    const { lines } = this;
    const line = lines.find(({ box }) => y < box.bottom) ?? lines[lines.length - 1];
    const letters = new Intl.Segmenter().segment((this.text ?? '').slice(line.start, line.end));
    const stops = [...Array.from(letters, ({ index }) => line.start + index), line.end];
    let [low, high] = [0, stops.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (2 * x < xAt(line, stops[middle]) + xAt(line, stops[middle + 1])) high = middle;
      else low = middle + 1;
    }
    return stops[low];
  }

  override onRenderAbove(context: DrawingContext): void {
    const { caret, anchor } = this;
    if (caret < 0) return;
    if (caret === anchor) fillRect(context, this.caretBrush, this.caretBox(), true);
    const [from, to] = [Math.min(caret, anchor), Math.max(caret, anchor)];
    context.group({ opacity: SELECTION_OPACITY }, () => {
      for (const line of this.lines.filter(({ start, end }) => from < to && start < to && end > from)) {
        const band = Rect.fromEdges(xAt(line, from), line.box.y, xAt(line, to), line.box.bottom);
        fillRect(context, this.selectionBrush, band, true);
      }
    });
  }

  protected override arrangeOverride(size: Size): Size {
    this.knownLines = undefined;
    if (this.caret >= 0 && this.caret !== this.revealed) this.revealCaret(size);
    this.revealed = this.caret;
    return super.arrangeOverride(size);
  }

  private get lines(): readonly Line[] {
    return (this.knownLines ??= this.linesWithin(this.renderSize));
  }

  private linesWithin(size: Size): Line[] {
    const text = this.text ?? '';
    const all = piecesOf(styleOf(this), text, [], () => 0);
    let [next, top] = [0, 0];
    return breakLines(all, size.width, this.textWrapping).map((line) => {
      const pieces = line.pieces.filter(({ kind }) => kind !== 'break');
      const { x, width, height } = layOutParagraph(this, pieces, rectOf(size)).bounds;
      const lengthOf = (some: readonly Piece[]) => some.reduce((sum, piece) => sum + piece.text.length, 0);
      const start = next;
      next += lengthOf(line.pieces);
      // Line breaking drops the spaces at the end of a wrapped line, so they are skipped here.
      while (line.isWrapped && text[next] === ' ') next++;
      top += height;
      return { start, end: start + lengthOf(pieces), pieces, box: new Rect(x, top - height, width, height) };
    });
  }

  private caretBox(lines = this.lines): Rect {
    const line = lines.findLast(({ start }) => start <= this.caret) ?? lines[0];
    return new Rect(xAt(line, this.caret), line.box.y, 1, line.box.height);
  }

  private revealCaret(size: Size): void {
    const { scroller, margin } = this;
    if (!scroller?.viewportWidth) return;
    const { x, y, bottom } = this.caretBox(this.linesWithin(size));
    const least = Math.max(0, x + margin.horizontal - scroller.viewportWidth);
    scroller.horizontalOffset = clamp(scroller.horizontalOffset, least, x);
    scroller.verticalOffset = clamp(scroller.verticalOffset, bottom - scroller.viewportHeight, y);
  }
}
