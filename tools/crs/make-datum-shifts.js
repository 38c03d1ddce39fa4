// Writes datum-shifts.json from an installed PROJ (Debian's proj-bin): node tools/crs/make-datum-shifts.js [proj.db]
// Each entry has a datum's names, and every Helmert transformation to WGS 84 that PROJ offers for the datum.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';

const ARC_SECOND = Math.PI / 180 / 3600;
/** In metres, for a transformation whose accuracy is not published. */
const UNKNOWN_ACCURACY = 100;

const DATUMS = `
  SELECT crs.auth_name || ':' || crs.code AS crs, min(crs.deprecated * 1e6 + crs.code),
    datum.name || '|' || crs.name || coalesce('|' || (
      SELECT group_concat(alt_name, '|') FROM alias_name
      WHERE table_name = 'geodetic_datum' AND auth_name = datum.auth_name AND code = datum.code), '') AS names
  FROM geodetic_crs crs JOIN geodetic_datum datum ON datum.auth_name = crs.datum_auth_name AND datum.code = crs.datum_code
    JOIN ellipsoid ON ellipsoid.auth_name = datum.ellipsoid_auth_name AND ellipsoid.code = datum.ellipsoid_code
  WHERE ellipsoid.celestial_body_code = 'EARTH' AND crs.type = 'geographic 2D' AND crs.auth_name IN ('EPSG', 'ESRI')
  GROUP BY datum.auth_name, datum.code ORDER BY datum.deprecated, datum.auth_name, datum.code`;

/** One step of a pipeline as the seven numbers of +towgs84, which uses the position vector convention. */
function helmertOf(step) {
  const values = (names) =>
    names.split(' ').map((name) => Number(new RegExp(`\\+${name}=(\\S+)`).exec(step)?.[1] ?? 0));
  const rotation = values('rx ry rz').map((angle) => (step.includes('coordinate_frame') ? -angle : angle));
  const [scale] = values('s');
  // Molodensky-Badekas rotates and scales about a pivot, which amounts to a further translation.
  const pivot = values('px py pz');
  const translation = values('x y z').map((shift, i) => {
    const [j, k] = [(i + 1) % 3, (i + 2) % 3];
    return shift - 1e-6 * scale * pivot[i] - ARC_SECOND * (rotation[j] * pivot[k] - rotation[k] * pivot[j]);
  });
  return [...translation, ...rotation, scale].map((value) => (step.includes('+inv') ? -value : value));
}

/**
 * Some transformations put the prime meridian elsewhere than their system does, as Yugoslavia's does with Ferro.
 * Returns the difference as a Helmert transformation: a rotation about the Earth's axis.
 */
function meridianShiftOf(operation, pipeline) {
  const used = /\+pm=(-?[\d.]+)/.exec(pipeline)?.[1];
  const [, stated, unit] = /PRIMEM\["[^"]*",(.*?),ANGLEUNIT\["[^"]*",(.*?)\]/.exec(operation) ?? [];
  const seconds = used && stated ? 3600 * used - (stated * unit) / ARC_SECOND : 0;
  return [0, 0, 0, 0, 0, seconds, 0];
}

/** Returns [west, south, east, north, accuracy, ...helmert] for each transformation, in PROJ's order of preference. */
function shiftsOf(crs) {
  const options = '-t EPSG:4326 --spatial-test intersects --hide-ballpark --single-line -o PROJ,WKT2:2019';
  const report = execFileSync('projinfo', ['-s', crs, ...options.split(' ')], {
    maxBuffer: 1e8,
    stdio: 'pipe',
  }).toString();
  return report.split(/Operation No\. \d+:\s+/).flatMap((operation) => {
    const pipeline = /^\+proj=.*/m.exec(operation)?.[0];
    const box = [...operation.matchAll(/BBOX\[(.*?)\]/g)].at(-1)?.[1];
    if (!pipeline || !box || /grid|tinshift|geogoffset|horner|deformation|molodensky/.test(pipeline))
      return [];
    const [south, west, north, east] = box.split(',').map(Number);
    const accuracy = Number(/, ([\d.]+) m,/.exec(operation.split('\n')[0])?.[1] ?? UNKNOWN_ACCURACY);
    // The rotations are so small that successive transformations add.
    const steps = pipeline.split('+step').filter((step) => /helmert|molobadekas/.test(step));
    const helmert = steps
      .map(helmertOf)
      .reduce((sum, step) => sum.map((value, i) => value + step[i]), meridianShiftOf(operation, pipeline))
      .map((value) => Number(value.toFixed(3)));
    return [[west, south, east, north, accuracy, ...helmert]];
  });
}

// This build of SQLite makes a lock beside the file, so it reads a copy.
const folder = mkdtempSync(join(tmpdir(), 'proj-'));
copyFileSync(process.argv[2] ?? '/usr/share/proj/proj.db', join(folder, 'proj.db'));
const database = new sqlite.Database(join(folder, 'proj.db'));
const datums = database
  .all(DATUMS)
  .map(({ crs, names }) => ({ names: [...new Set(names.split('|'))], shifts: shiftsOf(crs) }))
  .filter(({ shifts }) => shifts.length > 0);
database.close();
rmSync(folder, { recursive: true });
const lines = datums.map((datum) => JSON.stringify(datum));
writeFileSync(new URL('datum-shifts.json', import.meta.url), `[\n${lines.join(',\n')}\n]\n`);
