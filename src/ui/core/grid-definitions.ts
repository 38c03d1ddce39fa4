import type { CollectionClass } from '../../properties/collection.js';
import { parseLength } from '../../math/lengths.js';
import { ValueLayer } from '../../properties/cell.js';
import {
  collectionOf,
  declareClass,
  DependencyObject,
  double,
  instanceOf,
  nullable,
  property,
  string,
} from '../../properties/index.js';
import { type InstanceValueType, notA } from '../../properties/value-types.js';
import { greatestLength, leastLength } from './layout-values.js';

export type GridLengthLike = GridLength | number | string;

/** A row's height or a column's width: fixed, as large as its content, or a share of the remaining space. */
export class GridLength {
  static readonly typeName = 'GridLength';
  static readonly auto = new GridLength(1, 'Auto');

  constructor(
    readonly value: number,
    readonly unit: 'Pixel' | 'Auto' | 'Star' = 'Pixel',
  ) {
    if (!(value >= 0 && value < Infinity))
      throw notA(GridLength.typeName, value, 'Give a length of 0 or more, Auto, or a share such as * or 2*.');
    Object.freeze(this);
  }

  /** From a number, or text such as "100", "Auto", "*" or "2*". */
  static from(input: GridLengthLike): GridLength {
    if (input instanceof GridLength) return input;
    if (typeof input !== 'string') return new GridLength(input);
    const text = input.trim();
    if (text.toLowerCase() === 'auto') return GridLength.auto;
    if (!text.endsWith('*')) return new GridLength(parseLength(text));
    return new GridLength(text === '*' ? 1 : double.from(text.slice(0, -1)), 'Star');
  }

  toString(): string {
    return this.unit === 'Auto' ? 'Auto' : `${this.value}${this.unit === 'Star' ? '*' : ''}`;
  }
}

/** What layout needs of a RowDefinition or a ColumnDefinition. A track is a row or a column. */
export interface TrackDefinition extends DependencyObject {
  readonly sharedSizeGroup: string | null;
  readonly extent: readonly [length: GridLength, least: number, greatest: number];
  setActual(length: number): void;
}

const actual = () => property(double, 0, { affects: 'nothing', readOnly: true });

/** One row of a Grid. */
export class RowDefinition
  extends declareClass(
    'RowDefinition',
    DependencyObject,
    {
      height: property(GridLength, '*'),
      minHeight: property(leastLength, 0),
      maxHeight: property(greatestLength, Infinity),
      actualHeight: actual(),
      sharedSizeGroup: property(nullable(string), null),
    },
    { affects: 'layout', positional: ['height'] },
  )
  implements TrackDefinition
{
  get extent(): TrackDefinition['extent'] {
    return [this.height, this.minHeight, this.maxHeight];
  }

  setActual(length: number): void {
    this.cell(RowDefinition.properties.actualHeight).set(ValueLayer.defaultStyle, length);
  }
}

/** One column of a Grid. */
export class ColumnDefinition
  extends declareClass(
    'ColumnDefinition',
    DependencyObject,
    {
      width: property(GridLength, '*'),
      minWidth: property(leastLength, 0),
      maxWidth: property(greatestLength, Infinity),
      actualWidth: actual(),
      sharedSizeGroup: property(nullable(string), null),
    },
    { affects: 'layout', positional: ['width'] },
  )
  implements TrackDefinition
{
  get extent(): TrackDefinition['extent'] {
    return [this.width, this.minWidth, this.maxWidth];
  }

  setActual(length: number): void {
    this.cell(ColumnDefinition.properties.actualWidth).set(ValueLayer.defaultStyle, length);
  }
}

/** Rows and columns can also be given by their lengths alone, or all in one text such as "Auto, *". */
function trackCollection<Track>(
  typeName: string,
  type: { readonly typeName: string; new (length: GridLengthLike): Track },
): CollectionClass<Track, Track | GridLengthLike> {
  const itemType: InstanceValueType<Track, Track | GridLengthLike> = {
    ...instanceOf(type),
    from: (input) => (input instanceof type ? input : new type(input as GridLengthLike)),
  };
  const Tracks = collectionOf(typeName, itemType, 'layout');
  return class extends Tracks {
    static override from(input: Iterable<Track | GridLengthLike> | string) {
      return super.from(typeof input === 'string' ? (input.match(/[^\s,]+/g) ?? []) : input);
    }
  };
}

export class RowDefinitionCollection extends trackCollection('RowDefinitionCollection', RowDefinition) {}

export class ColumnDefinitionCollection extends trackCollection(
  'ColumnDefinitionCollection',
  ColumnDefinition,
) {}
