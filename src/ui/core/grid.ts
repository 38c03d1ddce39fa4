import { Rect, Size } from '../../math/index.js';
import { boolean, collectionProperty, declareClass, int32, property } from '../../properties/index.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import {
  ColumnDefinitionCollection,
  GridLength,
  RowDefinitionCollection,
  type TrackDefinition,
} from './grid-definitions.js';
import { fitSpan, roundLengths, shareRoom, sum, GridTrack, WHOLE_GRID } from './grid-tracks.js';
import { layoutScale } from './layout-pass.js';
import { isLess, restricted } from './layout-values.js';
import { Panel } from './panel.js';
import { isSharedSizeScopeProperty, sharedSizeOf } from './shared-sizes.js';
import type { UIElement } from './ui-element.js';

/** The tracks that a child covers in one direction. */
class Span {
  readonly start: number;
  readonly tracks: readonly GridTrack[];
  readonly hasStar: boolean;
  readonly hasAuto: boolean;

  constructor(all: readonly GridTrack[], index: number, count: number) {
    this.start = Math.min(index, all.length - 1);
    this.tracks = all.slice(this.start, this.start + count);
    this.hasStar = this.tracks.some(({ kind }) => kind === 'Star');
    this.hasAuto = this.tracks.some(({ kind }) => kind === 'Auto');
  }

  get offer(): number {
    if (this.hasAuto && !this.hasStar) return Infinity;
    return sum(this.tracks, ({ kind, least, offer }) => (kind === 'Auto' ? least : offer));
  }
}

interface GridCell {
  readonly child: UIElement;
  readonly across: Span;
  readonly down: Span;
}

function tracksOf(definitions: readonly TrackDefinition[], room: number): GridTrack[] {
  if (definitions.length === 0) return [new GridTrack(WHOLE_GRID, room)];
  return definitions.map((definition) => {
    const [length, ...limits] = definition.extent;
    const sharesStar = length.unit === 'Star' && sharedSizeOf(definition, definition.sharedSizeGroup);
    return new GridTrack([sharesStar ? GridLength.auto : length, ...limits], room);
  });
}

function shareSizes(definitions: readonly TrackDefinition[], tracks: readonly GridTrack[]): void {
  for (const [i, definition] of definitions.entries()) {
    const shared = sharedSizeOf(definition, definition.sharedSizeGroup);
    const own = tracks[i].least;
    tracks[i].need(shared?.length ?? 0);
    shared?.need(definition, own);
  }
}

/** Measures children and grows their tracks to suit: single tracks first, then spans. */
function measureCells(cells: readonly GridCell[], height?: number): void {
  const spanning: [Span, number][] = [];
  const need = (span: Span, length: number) => {
    const [first] = span.tracks;
    if (span.tracks.length === 1) first.need(Math.min(length, first.greatest));
    else spanning.push([span, length]);
  };
  for (const { child, across, down } of cells) {
    child.measure(new Size(across.offer, height ?? down.offer));
    need(across, child.desiredSize.width);
    if (height === undefined) need(down, child.desiredSize.height);
  }
  for (const [span, length] of spanning) fitSpan(span.tracks, length);
}

function resolveStars(tracks: readonly GridTrack[], room: number): void {
  const isStar = ({ kind }: GridTrack) => kind === 'Star';
  for (const [i, length] of shareRoom(tracks, room, isStar).entries())
    if (isStar(tracks[i])) tracks[i].offer = length;
}

/** Auto columns can depend on star rows while Auto rows depend on star columns. Measuring repeats up to this many times. */
const MAX_ROUNDS = 5;

const index = restricted(int32, (value) => value >= 0, 'a whole number of 0 or more');
const count = restricted(int32, (value) => value >= 1, 'a whole number of 1 or more');
const layout = { affects: 'layout' } as const;

/** Lays its children out in rows and columns. With none defined, they all fill it. */
export class Grid extends declareClass(
  'Grid',
  Panel,
  {
    rowDefinitions: collectionProperty(RowDefinitionCollection),
    columnDefinitions: collectionProperty(ColumnDefinitionCollection),
    /** Dashes between the rows and columns, as a help in designing. */
    showGridLines: property(boolean, false),
  },
  {
    ...layout,
    attached: {
      row: property(index, 0, layout),
      column: property(index, 0, layout),
      rowSpan: property(count, 1, layout),
      columnSpan: property(count, 1, layout),
      /** Below an element with this set, rows and columns of one SharedSizeGroup have one size. */
      isSharedSizeScope: isSharedSizeScopeProperty,
    },
  },
) {
  private columns: readonly GridTrack[] = [];
  private rows: readonly GridTrack[] = [];
  private gridCells: readonly GridCell[] = [];

  private edges: [across: number[], down: number[]] = [[], []];

  private get isOneCell(): boolean {
    return this.rowDefinitions.count + this.columnDefinitions.count === 0;
  }

  override onRenderAbove(context: DrawingContext): void {
    if (this.showGridLines && !this.isOneCell) drawGridLines(context, ...this.edges, this.renderSize);
  }

  protected override measureOverride(available: Size): Size {
    if (this.isOneCell) return super.measureOverride(available);
    const columns = (this.columns = tracksOf(this.columnDefinitions.items, available.width));
    const rows = (this.rows = tracksOf(this.rowDefinitions.items, available.height));
    this.gridCells = this.layoutChildren.map((child) => ({
      child,
      across: new Span(columns, child.getValue(Grid.columnProperty), child.getValue(Grid.columnSpanProperty)),
      down: new Span(rows, child.getValue(Grid.rowProperty), child.getValue(Grid.rowSpanProperty)),
    }));
    this.measureInOrder(available);
    shareSizes(this.columnDefinitions.items, columns);
    shareSizes(this.rowDefinitions.items, rows);
    return new Size(...[columns, rows].map((tracks) => sum(tracks, ({ least }) => least)));
  }

  protected override arrangeOverride(size: Size): Size {
    if (this.isOneCell) return super.arrangeOverride(size);
    const xs = this.edgesOf(this.columns, this.columnDefinitions.items, size.width);
    const ys = this.edgesOf(this.rows, this.rowDefinitions.items, size.height);
    this.edges = [xs, ys];
    for (const { child, across, down } of this.gridCells) {
      const [right, bottom] = [xs[across.start + across.tracks.length], ys[down.start + down.tracks.length]];
      child.arrange(Rect.fromEdges(xs[across.start], ys[down.start], right, bottom));
    }
    return size;
  }

  /** A star track's length depends on the Auto tracks beside it, so the children of Auto tracks are measured first. */
  private measureInOrder({ width, height }: Size): void {
    const { columns, rows } = this;
    const groups: GridCell[][] = [[], [], [], []];
    for (const cell of this.gridCells) {
      const { across, down } = cell;
      groups[
        down.hasStar ? (across.offer === Infinity && !across.hasStar ? 1 : 3) : across.hasStar ? 2 : 0
      ].push(cell);
    }
    const [starless, inStarRows, inStarColumns, rest] = groups;
    const measureStarRows = () => {
      resolveStars(rows, height);
      measureCells(inStarRows);
    };
    const measureStarColumns = () => {
      resolveStars(columns, width);
      measureCells(inStarColumns);
    };
    measureCells(starless);
    if (!inStarColumns.some(({ down }) => down.hasAuto)) {
      measureStarRows();
      measureStarColumns();
    } else {
      const [resetColumns, resetRows] = [columns, rows].map((tracks) => {
        const leasts = tracks.map(({ least }) => least);
        return () =>
          tracks.forEach((track, i) => (track.least = track.kind === 'Auto' ? leasts[i] : track.least));
      });
      const widthOfCells = () => sum(inStarRows, ({ child }) => child.desiredSize.width);
      measureCells(inStarRows, Infinity);
      for (let round = 0; round <= MAX_ROUNDS; round++) {
        const before = widthOfCells();
        resetRows();
        measureStarColumns();
        resetColumns();
        measureStarRows();
        if (!isLess(before, widthOfCells()) && !isLess(widthOfCells(), before)) break;
      }
    }
    measureCells(rest);
  }

  /** Where each track starts, and then where the last one ends. */
  private edgesOf(
    tracks: readonly GridTrack[],
    definitions: readonly TrackDefinition[],
    room: number,
  ): number[] {
    let lengths = shareRoom(tracks, room, ({ length }) => length.unit === 'Star');
    if (this.useLayoutRounding)
      lengths = roundLengths(lengths, (length) => this.roundLength(length), 1 / layoutScale());
    const edges = [0];
    for (const [i, length] of lengths.entries()) {
      edges.push(edges[i] + length);
      definitions.at(i)?.setActual(length);
    }
    return edges;
  }
}

const DASH = 4;

/** Blue and yellow dashes along the inner edges of a grid's columns and rows. */
function drawGridLines(context: DrawingContext, xs: number[], ys: number[], { width, height }: Size): void {
  const lines = [
    ...xs.slice(1, -1).map((x) => [x, 0, x, height]),
    ...ys.slice(1, -1).map((y) => [0, y, width, y]),
  ];
  context.paint(new Rect(0, 0, width, height), (canvas) => {
    for (const [x, y, endX, endY] of lines) {
      canvas.moveTo(x, y);
      canvas.lineTo(endX, endY);
    }
    canvas.setLineDash([DASH, DASH]);
    for (const [i, color] of ['blue', 'yellow'].entries()) {
      canvas.strokeStyle = color;
      canvas.lineDashOffset = i * DASH;
      canvas.stroke();
    }
  });
}
