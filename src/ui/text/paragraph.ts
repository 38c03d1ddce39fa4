import { Rect } from '../../math/index.js';
import { isLess } from '../core/layout-values.js';
import type { UIElement } from '../core/ui-element.js';
import { Inline } from './inlines.js';
import { breakLines, type TextLine, trimLine } from './line-breaking.js';
import type { TextBlock } from './text-block.js';
import { type Fragment, LONGEST_RUN, type Piece, styleOf, type TextStyle, toLayoutSteps } from './words.js';

/** A text block's lines, in place. */
export interface Paragraph {
  readonly fragments: readonly Fragment[];
  readonly elements: readonly { readonly element: UIElement; readonly x: number; readonly y: number }[];
  /** The box around the lines, which is as wide as the longest line. */
  readonly bounds: Rect;
}

/** How far something reaches above the baseline, and how high it is in all. */
interface Extent {
  readonly above: number;
  readonly height: number;
}

function extentOf({ style: { typeface, size }, element }: Pick<Piece, 'style' | 'element'>): Extent {
  const height = element?.desiredSize.height;
  return {
    above: height ?? toLayoutSteps(typeface.baseline * size),
    height: height ?? toLayoutSteps(typeface.lineSpacing * size),
  };
}

/**
 * The fraction of the line's spare height that lies above a piece, or undefined if the piece is aligned to the
 * baseline.
 */
function alignmentOf({ style: { source } }: Piece): number | undefined {
  const alignment = source instanceof Inline ? source.baselineAlignment : 'Baseline';
  if (alignment === 'Baseline') return undefined;
  return alignment === 'Center' ? 0.5 : /Top|Super/.test(alignment) ? 0 : 1;
}

function lineExtent(block: TextBlock, style: TextStyle, { pieces }: TextLine): Extent {
  const own = extentOf({ style });
  const { lineHeight } = block;
  if (lineHeight > 0 && block.lineStackingStrategy === 'BlockLineHeight')
    return { above: (own.above * lineHeight) / own.height, height: lineHeight };
  let [above, below, tallest] = pieces.length ? [0, 0, 0] : [own.above, own.height - own.above, 0];
  for (const piece of pieces) {
    const extent = extentOf(piece);
    tallest = Math.max(tallest, extent.height);
    if (alignmentOf(piece) !== undefined) continue;
    above = Math.max(above, extent.above);
    below = Math.max(below, extent.height - extent.above);
  }
  return { above, height: Math.max(above + below, tallest, lineHeight || 0) };
}

/** The lines that are shown, each with its extent. */
function linesWithin(block: TextBlock, pieces: readonly Piece[], room: Rect): (TextLine & Extent)[] {
  const style = styleOf(block);
  const all = breakLines(pieces, room.width, block.textWrapping).map((line) => ({
    ...line,
    ...lineExtent(block, style, line),
  }));
  if (block.textTrimming === 'None') return all;
  let bottom = 0;
  const shown = all.filter(({ height }, i) => !isLess(room.height + 1e-6, (bottom += height)) || i === 0);
  return shown.map((line, i) => {
    const isCut = isLess(room.width + 1e-6, line.width) || (line.isWrapped && i === shown.length - 1);
    return isCut ? { ...line, ...trimLine(line, room.width, block.textTrimming, style) } : line;
  });
}

const INDENT = { Left: 0, Justify: 0, Center: 0.5, Right: 1 };

/** Breaks a text block's pieces into lines, and places the lines in `room`. */
export function layOutParagraph(block: TextBlock, pieces: readonly Piece[], room: Rect): Paragraph {
  const fragments: Fragment[] = [];
  const elements: Paragraph['elements'][number][] = [];
  let bounds = Rect.empty;
  let top = room.y;
  for (const line of linesWithin(block, pieces, room)) {
    const spare = room.width < Infinity ? room.width - line.width : 0;
    const spaces = line.pieces.filter(({ kind }) => kind === 'space').length;
    const widening = block.textAlignment === 'Justify' && line.isWrapped && spaces ? spare / spaces : 0;
    let x = room.x + spare * INDENT[block.textAlignment];
    bounds = bounds.union(new Rect(x, top, line.width, line.height));
    let open: Fragment | undefined;
    for (const piece of line.pieces) {
      const { kind, text, style, element } = piece;
      const width = Math.max(0, piece.width + (kind === 'space' ? widening : 0));
      const [extent, share] = [extentOf(piece), alignmentOf(piece)];
      const y =
        top + (share === undefined ? line.above - extent.above : share * (line.height - extent.height));
      if (element) elements.push({ element, x, y });
      // Pieces are joined again where they can be, so that the canvas can shape and order them.
      const joins = kind === 'letters' || (kind === 'space' && !widening);
      if (joins && open?.style === style && open.text.length < LONGEST_RUN) {
        open = fragments[fragments.length - 1] = {
          ...open,
          text: open.text + text,
          width: open.width + width,
        };
      } else {
        fragments.push({
          text: joins ? text : '',
          style,
          x,
          baseline: y + extent.above,
          width,
          endsRun: kind === 'tab',
        });
        open = joins ? fragments.at(-1) : undefined;
      }
      x += width;
    }
    top += line.height;
  }
  return { fragments, elements, bounds };
}
