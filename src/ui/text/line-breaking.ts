import { isLess } from '../core/layout-values.js';
import { type Piece, type TextStyle, textWidth } from './words.js';

export type Wrapping = 'NoWrap' | 'Wrap' | 'WrapWithOverflow';
export type Trimming = 'None' | 'CharacterEllipsis' | 'WordEllipsis';

/** One line of a paragraph. */
export interface TextLine {
  readonly pieces: readonly Piece[];
  readonly width: number;
  /** The line ended for lack of room, and not at a line break or the end of the text. */
  readonly isWrapped: boolean;
}

/** Tab stops are this many font sizes apart. */
const TAB_SIZES = 4;
const ELLIPSIS = '\u2026';

function lineOf(pieces: Piece[], isWrapped: boolean): TextLine {
  while (isWrapped && pieces.at(-1)?.kind === 'space') pieces.pop();
  return { pieces, isWrapped, width: pieces.reduce((total, { width }) => total + width, 0) };
}

/** Splits a piece into single letters, each with its combining marks. */
function lettersOf(piece: Piece): Piece[] {
  if (piece.kind !== 'letters') return [piece];
  return Array.from(piece.text.matchAll(/\P{M}\p{M}*|\p{M}+/gu), ([text]) => ({
    ...piece,
    text,
    width: textWidth(piece.style, text),
    startsWord: false,
  }));
}

/** Groups pieces into words, each with the spaces after it. A line break ends its word. */
function wordsOf(pieces: readonly Piece[]): Piece[][] {
  const words: Piece[][] = [];
  for (const [i, piece] of pieces.entries()) {
    if (i === 0 || piece.startsWord || pieces[i - 1].kind === 'break') words.push([]);
    words[words.length - 1].push(piece);
  }
  return words;
}

function inkWidth(word: readonly Piece[]): number {
  return word.reduce((total, { kind, width }) => (kind === 'space' ? total : total + width), 0);
}

/** Fills lines greedily, word by word. There is always at least one line. */
export function breakLines(pieces: readonly Piece[], room: number, wrapping: Wrapping): TextLine[] {
  const lines: TextLine[] = [];
  let line: Piece[] = [];
  let used = 0;
  const endLine = (isWrapped: boolean) => {
    lines.push(lineOf(line, isWrapped));
    [line, used] = [[], 0];
  };
  const makeRoom = (width: number) => {
    if (wrapping !== 'NoWrap' && line.length > 0 && width > 0 && isLess(room + 1e-6, used + width))
      endLine(true);
  };
  for (const word of wordsOf(pieces)) {
    makeRoom(inkWidth(word));
    const isSplit = wrapping === 'Wrap' && isLess(room + 1e-6, inkWidth(word));
    for (const piece of isSplit ? word.flatMap(lettersOf) : word) {
      if (isSplit && piece.kind === 'letters') makeRoom(piece.width);
      const stop = TAB_SIZES * piece.style.size;
      const placed = piece.kind === 'tab' ? { ...piece, width: stop - (used % stop) } : piece;
      line.push(placed);
      used += placed.width;
      if (piece.kind === 'break') endLine(false);
    }
  }
  endLine(false);
  return lines;
}

/** The line cut short to fit, with an ellipsis. It keeps its first letter at least. */
export function trimLine(line: TextLine, room: number, trimming: Trimming, style: TextStyle): TextLine {
  const ellipsis: Piece = {
    kind: 'letters',
    text: ELLIPSIS,
    style,
    width: textWidth(style, ELLIPSIS),
    startsWord: false,
  };
  const kept: Piece[] = [];
  let left = room - ellipsis.width;
  for (const word of wordsOf(line.pieces)) {
    const fits = inkWidth(word) <= left;
    if (!fits && trimming === 'WordEllipsis' && kept.length > 0) break;
    for (const piece of fits ? word : word.flatMap(lettersOf)) {
      left -= piece.width;
      if (left >= 0 || kept.length === 0) kept.push(piece);
    }
    if (left < 0) break;
  }
  return lineOf([...lineOf(kept, true).pieces, ellipsis], false);
}
