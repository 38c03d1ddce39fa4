import { counted } from '../diagnostics/input-error.js';
import { Color } from '../math/index.js';
import { dataContextProperty } from '../properties/binding/data-context.js';
import { wakeWatchersOf, Watcher } from '../properties/binding/watcher.js';
import { Changeable } from '../properties/changeable.js';
import {
  declareClass,
  nullable,
  type Property,
  property,
  string,
  type ValueType,
} from '../properties/index.js';
import { selfAndAncestors } from '../properties/tree.js';
import { notA } from '../properties/value-types.js';
import { setWarning } from '../properties/warnings.js';
import { type Classes, parseClasses } from '../scales/classes.js';
import { GAP } from '../scales/color-scale.js';
import { colorsOf, type Palette } from '../scales/palettes.js';
import type { RayHit } from '../scene/hit-testing/index.js';
import { type Model3D, Model3DGroup, Visual3D } from '../scene/index.js';
import { locatedAt } from '../ui/styles/deferred-text.js';
import { AxisScale, type AxisUse, PlotAxis, type Space } from './axis.js';
import { Coloring } from './coloring.js';
import type { Column, Inputs, PlotColumn, PlotData } from './columns.js';
import type { Series } from './grids.js';
import type { Part, Placed } from './placed.js';

/** The type of a property that holds data. Giving the same array again, as a view model's event does, says that it has changed. */
function dataType<Value>(typeName: string, kinds: readonly string[]): ValueType<Value | null, Value | null> {
  return {
    typeName,
    from(input) {
      if (!kinds.includes(typeof input)) throw notA(typeName, input, 'Give an array.');
      if (input instanceof Object) wakeWatchersOf(input);
      return input;
    },
  };
}

/** The type of a property that keeps its input as it is, once `check` has accepted it. */
function checkedBy<Value>(
  typeName: string,
  check: (input: Value) => unknown,
): ValueType<Value | null, Value | null> {
  return nullable({ typeName, from: (input: Value) => (check(input), input) });
}

const plotColumn = dataType<PlotColumn>('PlotColumn', ['object', 'string', 'number', 'function']);
const plotData = dataType<PlotData>('PlotData', ['object']);

/** Declares a property that holds a column. */
export const columnProperty = (): Property<PlotColumn | null, PlotColumn | null> =>
  property(plotColumn, null, { link: 'none' });

type ColorProperties = {
  palette: Property<Palette | null, Palette | null>;
  classes: Property<Classes | null, Classes | null>;
  colorAxis: Property<PlotAxis | null, Parameters<typeof PlotAxis.from>[0] | null>;
};

/** The properties that a figure and a plot both have. */
export const colorProperties = (): ColorProperties => ({
  /** A name such as viridis, magma or RdBu_r, or a list of colours. */
  palette: property(checkedBy<Palette>('Palette', colorsOf), null),
  /** Colours in bands: `equal:8`, `quantile:5`, `jenks:5`, or the breaks, such as `10,20,50`. */
  classes: property(checkedBy<Classes>('Classes', parseClasses), null),
  /** The colour bar's title, range and spacing. */
  colorAxis: property(nullable(PlotAxis), null),
});

/** The scales with which a plot is drawn. */
export interface PlotScales {
  readonly space: Space;
  /** Undefined for a plot of one colour. */
  readonly coloring: Coloring | undefined;
}

/** An element that gives the plots inside it their scales. */
export interface PlotHost {
  /** @internal */
  scalesFor(plot: Plot): PlotScales;
}

/** A plot's data in flat arrays, and what that data asks of the scales. */
export interface PlotSeries extends Series {
  /** For x, y and z. The default leaves a little room around the data. */
  readonly room?: readonly Omit<AxisUse, 'column'>[];
  /** The title of the colour bar, if the plot made `values` itself. */
  readonly quantity?: string;
  /** The three coordinates are lengths of one object, so by default the axes have equal scales. */
  readonly hasShape?: boolean;
  /** `values` belong to triangles, and not to positions. */
  readonly isPerFace?: boolean;
  /** If the data was rearranged, the original index of each datum, or -1. */
  readonly sources?: Int32Array;
}

/** The properties without which a plot cannot place its data. */
const POSITIONAL = /^(data|[u-z]|mesh|triangles)$/;

/** The usual room around the data. */
export const PADDED = { padding: 0.04 };

/** The base of plots. In a Figure a plot is scaled to the axes, and in any other viewport it keeps its data's coordinates. */
export abstract class Plot extends declareClass(
  'Plot',
  Visual3D,
  {
    /** A table. With it, `x`, `y`, `z` and `values` may be names of columns, or functions of a row. */
    data: property(plotData, null, { link: 'none' }),
    x: columnProperty(),
    y: columnProperty(),
    z: columnProperty(),
    /** The numbers or names to colour by. The default is z, or for arrows their length. */
    values: columnProperty(),
    /** One colour for the whole plot, in place of a colour scale. */
    color: property(nullable(Color), null),
    /** The name in the legend of a plot that has one colour. */
    title: property(nullable(string), null),
    ...colorProperties(),
    dataContext: dataContextProperty,
  },
  { abstract: true, affects: 'layout' },
) {
  // These fields have no initialisers, which would run after the base constructor has set the properties.
  declare private lastRead?: PlotSeries;
  declare private ownScales?: PlotScales;
  declare private built?: PlotScales & {
    readonly placed: Placed;
    readonly parts: Part[];
    readonly model: Model3D;
  };
  private readonly subscriptions: (() => void)[] = [];
  private lastHost: Changeable | undefined = undefined;
  protected readonly dataWatcher = new Watcher((watcher) => this.watchData(watcher)).start();
  protected readonly hostWatcher = new Watcher((watcher) => this.watchHost(watcher)).start();

  /** @internal */
  get series(): PlotSeries {
    return (this.lastRead ??= locatedAt(this, () => this.read(this.inputs)));
  }

  /** @internal The column that the colours show, unless the plot has one colour. */
  get colorColumn(): Column | undefined {
    return this.color ? undefined : (this.series.values ?? this.series.z);
  }

  /** @internal What the plot asks of axis 0, 1 or 2. */
  useOf(axis: number): AxisUse {
    const { x, y, z, room } = this.series;
    return { column: [x, y, z][axis], ...(room?.[axis] ?? PADDED) };
  }

  /** @internal */
  get scales(): PlotScales {
    const shared = this.host?.scalesFor(this);
    if (shared) return shared;
    if (!this.ownScales) {
      const { colorColumn: column, series } = this;
      const space = ['x', 'y', 'z'].map((label, axis) => new AxisScale(label, [this.useOf(axis)]));
      const coloring =
        column && locatedAt(this, () => new Coloring([column], this, column.name ?? series.quantity ?? ''));
      this.ownScales = { space, coloring };
    }
    return this.ownScales;
  }

  override get visual3DModel(): Model3D {
    return this.current.model;
  }

  /** The index in the data of the datum that a ray hit, or undefined if the ray hit something else. */
  indexOf(hit: RayHit): number | undefined {
    const part = this.current.parts.find(({ model }) => model === hit.modelHit);
    const index = part?.indexOf?.(hit);
    return index === undefined ? undefined : (this.series.sources?.[index] ?? index);
  }

  /** @internal The positions of data that is drawn as dots or lines, through which rays pass. */
  get strokePositions(): ArrayLike<number> {
    const { parts, placed } = this.current;
    return parts.some(({ indexOf }) => indexOf) ? [] : placed.positions;
  }

  override *held(): Iterable<Changeable> {
    yield* super.held();
    if (this.built) yield this.built.model;
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    if (changed.affects === 'layout') this.discard();
    super.commitValue(changed, value);
  }

  protected abstract read(inputs: Inputs): PlotSeries;

  protected abstract build(placed: Placed): Part[];

  private get host(): (PlotHost & Changeable) | undefined {
    return [...selfAndAncestors(this)].find((node) => 'scalesFor' in node) as Plot['host'];
  }

  /** A figure's legend is laid out again when the figure gains or loses a plot, or a group that has a plot. */
  private watchHost(watcher: Watcher): void {
    watcher.context(this);
    const { host, lastHost } = this;
    this.lastHost = host;
    if (host !== lastHost) for (const each of [lastHost, host]) each?.touch('layout');
  }

  /** The properties from which the model is made. */
  private get inputProperties(): Property[] {
    const all = Object.values((this.constructor as typeof Plot).properties) as Property[];
    return all.filter(({ affects }) => affects === 'layout');
  }

  /** While a binding has yet to supply the positions, as before a page's data arrives, the plot is empty. */
  private get inputs(): Inputs {
    const all = this.inputProperties;
    const isAwaited = (own: Property) =>
      POSITIONAL.test(own.name) && this.getValue(own) === null && this.findCell(own)?.strongestBinding;
    const isEmpty = all.some(isAwaited);
    return Object.fromEntries(all.map((own) => [own.name, isEmpty ? null : this.getValue(own)])) as Inputs;
  }

  private get current(): NonNullable<Plot['built']> {
    const { space, coloring } = this.scales;
    if (this.built?.space === space && this.built.coloring === coloring) return this.built;
    const placed = this.place(space, coloring);
    const parts = locatedAt(this, () => this.build(placed));
    const model = new Model3DGroup(parts.map((part) => part.model));
    model.location = this.location;
    this.release(this.built?.model, 'owns');
    this.built = { space, coloring, placed, parts, model };
    this.hold(model, 'owns');
    // Another plot may have changed the scales, and this plot's cached bounds must follow.
    this.touch('structure');
    return this.built;
  }

  /** Takes the data into the box, and warns of the gaps. */
  private place(space: Space, coloring: Coloring | undefined): Placed {
    const { series, colorColumn: column } = this;
    const { x, y, z, isPerFace, sources } = series;
    const count = z.numbers.length;
    const isInFigure = space[0].length < Infinity;
    const positions = new (isInFigure ? Float32Array : Float64Array)(3 * count);
    for (const [axis, each] of [x, y, z].entries()) space[axis].placeAll(each, positions, axis);
    const shades = column && coloring?.indicesOf(column);
    const gaps = markGaps(positions, isPerFace ? undefined : shades);
    const isLog = space.some((axis) => axis.isLogarithmic) || coloring?.scale.kind === 'log';
    const first = gaps && positions.findIndex(Number.isNaN) / 3;
    this.warnOfGaps('point', [gaps, count], sources?.[first] ?? first, isLog);
    const faces = (isPerFace && shades) || new Int16Array(0);
    this.warnOfGaps(
      'triangle',
      [faces.filter((shade) => shade === GAP).length, faces.length],
      faces.indexOf(GAP),
      isLog,
    );
    const colors = coloring?.scale.colors ?? [this.color ?? Color.from('Gray')];
    return { space, isInFigure, positions, gaps, colors, shades, coloring, values: column };
  }

  private warnOfGaps(noun: string, [gaps, total]: [number, number], first: number, isLog: boolean): void {
    const cause = `a number is missing or infinite${isLog ? ', or is not above 0 on a logarithmic axis' : ''}`;
    const reason = `this ${this.typeName} leaves out ${gaps.toLocaleString('en-US')} of ${counted(total, noun)}, where ${cause}`;
    const wayOut = first < 0 ? undefined : `The first has the index ${first}.`;
    setWarning(this, noun, gaps > 0 ? { reason, wayOut } : undefined);
  }

  private discard(): void {
    this.release(this.built?.model, 'owns');
    this.lastRead = this.ownScales = this.built = undefined;
  }

  /** Runs again whenever a property changes, or an array that the plot holds is said to have changed. */
  private watchData(watcher: Watcher): void {
    const invalidate = (): void => {
      this.discard();
      this.touch('layout');
    };
    for (const stop of this.subscriptions.splice(0)) stop();
    for (const own of this.inputProperties) {
      const value = watcher.value(this, own);
      if (value instanceof Object) watcher.data(value);
      // A mesh, an axis or a collection may be edited in place.
      if (value instanceof Changeable) this.subscriptions.push(value.onChange(invalidate));
    }
    invalidate();
  }
}

/** Sets all three coordinates to NaN for each datum that lacks one of them or a colour. Returns how many there are. */
function markGaps(positions: Float32Array | Float64Array, shades: Int16Array | undefined): number {
  let gaps = 0;
  for (let i = 0, at = 0; at < positions.length; i++, at += 3) {
    if (Number.isFinite(positions[at] + positions[at + 1] + positions[at + 2]) && shades?.[i] !== GAP)
      continue;
    positions[at] = positions[at + 1] = positions[at + 2] = NaN;
    gaps++;
  }
  return gaps;
}
