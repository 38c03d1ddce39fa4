import { describeProblem } from '../../diagnostics/index.js';
import { joinTable } from '../../geo/layers/join.js';
import { filterLayers } from '../../geo/layers/where.js';
import { buildMap } from '../../geo/map/solid-map.js';
import { READ_OPTIONS, type ReadOptions } from '../../geo/read/options.js';
import { MAP_OPTIONS, type MapLayer, type MapOptions } from '../../geo/style/options.js';
import { Outputs } from '../../node/files/outputs.js';
import { fileIdentity } from '../../node/files/read-file.js';
import { mapFormat, textureFileOf } from '../../node/geo/formats.js';
import { readLayers, readTable, saveMap, type SaveMapOptions } from '../../node/geo/index.js';
import { isDatabase } from '../../node/geo/read-layers.js';
import { dialectOf, shareParams } from '../../node/geo/sql/parameters.js';
import { loadImage } from '../../node/load.js';
import { describeWarning, say, withProgress } from '../messages.js';
import { runInWorker, type WorkerFlags } from '../workers.js';

type OutputFlags = Pick<
  SaveMapOptions,
  'format' | 'size' | 'scale' | 'dpi' | 'quality' | 'turntable' | 'duration' | 'fps' | 'printSize' | 'threads'
>;

/** The `map` command's options, as parsed. */
export interface MapFlags extends ReadOptions, Omit<MapOptions, 'image'>, OutputFlags, WorkerFlags {
  readonly output?: string;
  readonly where?: string[];
  readonly join?: string;
  readonly on?: string;
  readonly missing?: number[];
  readonly query?: string[];
  readonly param?: string[];
  readonly image?: string;
  readonly limit?: SaveMapOptions['limits'];
}

/** Picks out the flags that have a rule in `rules`. */
function flagsFor(rules: object, flags: MapFlags): object {
  return Object.fromEntries(Object.entries(flags).filter(([name]) => Object.hasOwn(rules, name)));
}

async function layersFrom(sources: readonly string[], flags: MapFlags): Promise<MapLayer[]> {
  const {
    query: queries,
    param = [],
    join,
    on,
    where = [],
    missing,
    decimal,
    encoding,
    limit: limits,
  } = flags;
  const areDatabases = await Promise.all(sources.map(isDatabase));
  // With no database among the sources, the reader says why a query cannot be run.
  const isQueried = (i: number) => areDatabases[i] || !areDatabases.includes(true);
  const reads = sources.flatMap((source, i) =>
    ((isQueried(i) && queries) || [undefined]).map((query) => ({ source, query })),
  );
  const params = shareParams(
    areDatabases.includes(true) ? param : [],
    reads.map(({ source, query = '' }) => ({ sql: query, dialect: dialectOf(source) })),
  );
  let layers: MapLayer[] = [];
  for (const [i, { source, query }] of reads.entries())
    layers.push(
      ...(await readLayers(source, { ...flagsFor(READ_OPTIONS, flags), query, params: params[i], limits })),
    );
  layers = layers.map((layer) => ({ ...layer, missing }));
  if (join === undefined) return where.reduce(filterLayers, layers);
  layers = joinTable(layers, await readTable(join, { decimal, encoding, limits }), on, where);
  for (const { joinSummary } of layers)
    if (joinSummary) say(`viewport3d: ${describeProblem({ reason: joinSummary })}`);
  return layers;
}

/** Runs `viewport3d map`. A film or an SQLite source needs a temporary file, so it runs in a worker that Ctrl-C cleans up after. */
export async function runMap(sources: readonly string[], output: string, flags: MapFlags): Promise<void> {
  const areDatabases = await Promise.all(sources.map(isDatabase));
  if (flags.timeout || flags.turntable || areDatabases.includes(true))
    await runInWorker('map', [sources, output, flags], 'the map', flags);
  else await writeMap(sources, output, flags);
}

/** Reads the sources, builds the map and writes it to `output`. */
export async function writeMap(sources: readonly string[], output: string, flags: MapFlags): Promise<void> {
  const {
    format,
    size,
    scale,
    dpi,
    quality,
    turntable,
    duration,
    fps,
    printSize,
    threads,
    limit: limits,
  } = flags;
  const outputs = new Outputs([...sources, flags.join ?? [], flags.image ?? []].flat().map(fileIdentity));
  const outputFormat = mapFormat(output, flags);
  // Numbered PNGs have other names than `output`, and the film checks those itself.
  if (!(turntable && outputFormat === 'png'))
    outputs.check({ path: output, role: flags.output === undefined ? 'result' : undefined });
  if (outputFormat === 'xaml' && flags.image !== undefined) outputs.check({ path: textureFileOf(output) });
  const layers = await layersFrom(sources, flags);
  const image = flags.image === undefined ? undefined : await loadImage(flags.image, { limits });
  const map = buildMap(layers, { ...flagsFor(MAP_OPTIONS, flags), image });
  const options = { format, size, scale, dpi, quality, turntable, duration, fps, printSize, threads, limits };
  await withProgress('frames', (onProgress) => saveMap(map, output, { ...options, onProgress }));
  for (const problem of map.warnings) say(describeWarning(problem, 'viewport3d'));
}
