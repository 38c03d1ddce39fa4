import { InputError } from '../diagnostics/input-error.js';
import { isKeyword, numbersOf } from './number-list.js';
import { Point, type PointLike } from './point.js';
import { Tuple } from './tuple.js';

export type SizeLike = Size | readonly number[] | string;
export type RectLike = Rect | readonly number[] | string;

/** WPF marks an empty size or box by sides of -Infinity, and allows no other negative side. */
export function checkSides(typeName: string, ...sides: number[]): void {
  if (sides.some((side) => side < 0) && !sides.every((side) => side === -Infinity)) {
    throw new InputError(`a ${typeName} cannot have a negative side`, { wayOut: 'Give sides of 0 or more.' });
  }
}

/** A width and a height, neither negative. */
export class Size extends Tuple {
  static readonly typeName = 'Size';
  static readonly parts = ['width', 'height'] as const;
  static readonly empty = new Size(-Infinity, -Infinity);

  constructor(
    readonly width = 0,
    readonly height = 0,
  ) {
    super();
    checkSides(Size.typeName, width, height);
    this.seal(width + height);
  }

  static from(input: SizeLike): Size {
    if (input instanceof Size) return input;
    if (isKeyword(input, 'Empty')) return Size.empty;
    const parts = numbersOf(input, Size.typeName, Size.parts);
    return new Size(parts[0], parts[1]);
  }

  get isEmpty(): boolean {
    return this.width < 0;
  }

  toArray(): [number, number] {
    return [this.width, this.height];
  }

  override toString(): string {
    return this.isEmpty ? 'Empty' : super.toString();
  }
}

/** An axis-aligned rectangle. Y points down. */
export class Rect extends Tuple {
  static readonly typeName = 'Rect';
  static readonly parts = ['x', 'y', 'width', 'height'] as const;
  static readonly empty = new Rect(Infinity, Infinity, -Infinity, -Infinity);
  static readonly unit = new Rect(0, 0, 1, 1);

  constructor(
    readonly x = 0,
    readonly y = 0,
    readonly width = 0,
    readonly height = 0,
  ) {
    super();
    checkSides(Rect.typeName, width, height);
    this.seal(x + y + width + height);
  }

  static from(input: RectLike): Rect {
    if (input instanceof Rect) return input;
    if (isKeyword(input, 'Empty')) return Rect.empty;
    const parts = numbersOf(input, Rect.typeName, Rect.parts);
    return new Rect(parts[0], parts[1], parts[2], parts[3]);
  }

  /** Makes a rectangle from its edges. The result is empty if left is beyond right, or top is beyond bottom. */
  static fromEdges(left: number, top: number, right: number, bottom: number): Rect {
    return right >= left && bottom >= top ? new Rect(left, top, right - left, bottom - top) : Rect.empty;
  }

  get isEmpty(): boolean {
    return this.width < 0;
  }

  get left(): number {
    return this.x;
  }

  get top(): number {
    return this.y;
  }

  get right(): number {
    return this.isEmpty ? -Infinity : this.x + this.width;
  }

  get bottom(): number {
    return this.isEmpty ? -Infinity : this.y + this.height;
  }

  contains(point: PointLike): boolean {
    const { x, y } = Point.from(point);
    return x >= this.x && x <= this.right && y >= this.y && y <= this.bottom;
  }

  union(other: Rect): Rect {
    return Rect.fromEdges(
      Math.min(this.x, other.x),
      Math.min(this.y, other.y),
      Math.max(this.right, other.right),
      Math.max(this.bottom, other.bottom),
    );
  }

  intersect(other: Rect): Rect {
    return Rect.fromEdges(
      Math.max(this.x, other.x),
      Math.max(this.y, other.y),
      Math.min(this.right, other.right),
      Math.min(this.bottom, other.bottom),
    );
  }

  inflate(x: number, y = x): Rect {
    return Rect.fromEdges(this.x - x, this.y - y, this.right + x, this.bottom + y);
  }

  toArray(): [number, number, number, number] {
    return [this.x, this.y, this.width, this.height];
  }

  override toString(): string {
    return this.isEmpty ? 'Empty' : super.toString();
  }
}
