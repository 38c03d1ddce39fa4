import { InputError, quote } from '../../diagnostics/input-error.js';
import { type Arc, arcPieces, cubicFromQuadratic } from './curves.js';
import type { FillRule, Outline } from './outline.js';

type Pair = readonly number[];

/** One step of a path, in absolute coordinates. */
export type PathCommand =
  | { readonly kind: 'move' | 'line' | 'quadratic' | 'cubic'; readonly points: readonly Pair[] }
  | ({ readonly kind: 'arc'; readonly points: readonly Pair[] } & Arc)
  | { readonly kind: 'close' };

const NUMBER = /[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|Infinity|NaN)/y;
const FLAG = /[01]/y;
const SPACE = /\s*/y;
const COMMA = /,/y;

class Scanner {
  at = 0;

  constructor(private readonly text: string) {}

  get isDone(): boolean {
    this.take(/$/y);
    return this.at === this.text.length;
  }

  /** Moves past white space, and past the pattern if it comes next. */
  take(pattern: RegExp): string | undefined {
    SPACE.lastIndex = this.at;
    SPACE.test(this.text);
    this.at = pattern.lastIndex = SPACE.lastIndex;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  expect(pattern: RegExp, wanted: string): string {
    const found = this.take(pattern);
    if (found !== undefined) return found;
    const next = this.isDone ? 'ends' : `has ${quote(this.text.slice(this.at, this.at + 12))}`;
    throw new InputError(`the path ${next} where it needs ${wanted}`, {
      offset: Math.min(this.at, this.text.length - 1),
      wayOut: 'Write commands and numbers such as "M 0,0 L 10,0 A 5,5 0 0 1 10,10 Z".',
    });
  }

  /** Whether the last command has another set of arguments. */
  get hasArguments(): boolean {
    return this.take(/(?=[-+.,\d]|Infinity|NaN)/y) !== undefined;
  }
}

/** Reads WPF's path mini-language. */
export function parsePath(text: string): { commands: PathCommand[]; fillRule: FillRule } {
  const scanner = new Scanner(text);
  const fillRule =
    scanner.take(/F/y) && scanner.expect(FLAG, 'a fill rule, 0 or 1') === '1' ? 'Nonzero' : 'EvenOdd';
  const commands: PathCommand[] = [];
  let start: Pair = [0, 0];
  let current = start;

  while (!scanner.isDone) {
    const letter = commands.length
      ? scanner.expect(/[MLHVCSQTAZ]/iy, 'a command: M, L, H, V, C, S, Q, T, A or Z')
      : scanner.expect(/M/iy, 'M to begin a figure');
    let name = letter.toUpperCase();
    const isRelative = name !== letter;
    if (name === 'Z') {
      commands.push({ kind: 'close' });
      current = start;
      continue;
    }
    let isFirst = true;
    const argument = (pattern = NUMBER, wanted = 'a number') => {
      if (!isFirst) scanner.take(COMMA);
      isFirst = false;
      return Number(scanner.expect(pattern, wanted));
    };
    const coordinate = (axis: number) => argument() + (isRelative ? current[axis] : 0);
    const point = () => [coordinate(0), coordinate(1)];
    const flag = () => argument(FLAG, 'a flag, 0 or 1') === 1;
    const mirroredControl = (kind: 'cubic' | 'quadratic') => {
      const last = commands[commands.length - 1];
      return last.kind === kind
        ? current.map((value, i) => 2 * value - last.points[last.points.length - 2][i])
        : current;
    };
    const readers: Record<string, () => Exclude<PathCommand, { kind: 'close' }>> = {
      M: () => ({ kind: 'move', points: [(start = point())] }),
      L: () => ({ kind: 'line', points: [point()] }),
      H: () => ({ kind: 'line', points: [[coordinate(0), current[1]]] }),
      V: () => ({ kind: 'line', points: [[current[0], coordinate(1)]] }),
      C: () => ({ kind: 'cubic', points: [point(), point(), point()] }),
      S: () => ({ kind: 'cubic', points: [mirroredControl('cubic'), point(), point()] }),
      Q: () => ({ kind: 'quadratic', points: [point(), point()] }),
      T: () => ({ kind: 'quadratic', points: [mirroredControl('quadratic'), point()] }),
      A: () => ({
        kind: 'arc',
        radii: [argument(), argument()],
        rotation: argument(),
        isLarge: flag(),
        isClockwise: flag(),
        points: [point()],
      }),
    };
    // Drawing on after Z begins a new figure where the closed one began.
    if (name !== 'M' && commands[commands.length - 1].kind === 'close')
      commands.push({ kind: 'move', points: [start] });
    do {
      const command = readers[name]();
      commands.push(command);
      current = command.points[command.points.length - 1];
      if (name === 'M') name = 'L';
    } while (scanner.hasArguments);
  }
  return { commands, fillRule };
}

/** The outline that parsed path commands describe. */
export function outlineOfCommands(commands: readonly PathCommand[], fillRule: FillRule): Outline {
  const figures: { start: Pair; segments: { points: Pair }[]; isClosed: boolean }[] = [];
  let current: Pair = [0, 0];
  for (const command of commands) {
    const figure = figures[figures.length - 1];
    if (command.kind === 'close') {
      figure.isClosed = true;
      continue;
    }
    const [first, second] = command.points;
    if (command.kind === 'move') figures.push({ start: first, segments: [], isClosed: false });
    else if (command.kind === 'arc')
      figure.segments.push(...arcPieces(current, first, command).map((points) => ({ points })));
    else if (command.kind === 'quadratic')
      figure.segments.push({ points: cubicFromQuadratic(current, first, second) });
    else figure.segments.push({ points: command.points.flat() });
    current = command.points[command.points.length - 1];
  }
  return { figures, fillRule };
}
