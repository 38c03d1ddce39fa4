// Packs Esri's list of coordinate systems (15 MB) and the datum shifts into a module of about 200 KB.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';

const NOTICE = `The definitions of coordinate systems in this package are from @esri/proj-codes, copyright Esri, under the
Apache License 2.0 (https://www.apache.org/licenses/LICENSE-2.0). Only their codes and well-known text are kept.

Those definitions and the datum shifts derive from the EPSG Geodetic Parameter Dataset, which is owned by the
International Association of Oil & Gas Producers (IOGP), and is used under its terms: https://epsg.org/terms-of-use.html
The datum shifts were taken from the database of PROJ (https://proj.org, MIT licence), then combined and rounded, so
they are not to be attributed to the EPSG Dataset as they stand.
`;

const readJson = async (url) => JSON.parse(await readFile(new URL(url, import.meta.url), 'utf8'));
const packed = (value) => gzipSync(JSON.stringify(value)).toString('base64');

/** Web Mercator's code from before it had an official code. */
const GOOGLE_MERCATOR = 900913;

/** Esri lists South Africa's Lo zones under codes of its own. EPSG numbers them by their central meridians. */
function epsgCodeOfLoZone(name) {
  const [, datum, meridian] = /^(Hartebeesthoek94|Cape)_Lo(\d\d)$/.exec(name) ?? [];
  if (!datum) return undefined;
  return datum === 'Cape' ? 22260 + Number(meridian) : 2046 + (meridian - 15) / 2;
}

/** Thousands of systems differ only in their parameters, so each is stored as a shared template and its numbers. */
async function systemTable() {
  const templates = new Map();
  const systems = {};
  for (const list of ['geogcs', 'projcs']) {
    const [entries] = Object.values(
      await readJson(import.meta.resolve(`@esri/proj-codes/pe_list_${list}.json`)),
    );
    for (const { wkid, latestWkid, name, wkt } of entries.filter((entry) => entry.wkt)) {
      const numbers = [];
      const template = wkt
        .replace(/^PROJCS\["[^"]*"/, 'PROJCS[""')
        .replace(/(?<=PARAMETER\["\w+",)[^\]]+/g, (number) => numbers.push(Number(number)) && '#');
      if (!templates.has(template)) templates.set(template, templates.size);
      systems[wkid] = [templates.get(template), ...numbers];
      systems[epsgCodeOfLoZone(name) ?? latestWkid] ??= systems[wkid];
    }
  }
  systems[GOOGLE_MERCATOR] = systems[3857];
  return { templates: [...templates.keys()], systems };
}

/** Writes the module that src/geo/earth/crs/packed-tables.d.ts describes, and the data's credit. */
export async function buildCrsTables(output, noticeFile) {
  const [systems, datums] = [await systemTable(), await readJson('datum-shifts.json')].map(packed);
  await writeFile(output, `export const SYSTEMS = '${systems}';\nexport const DATUMS = '${datums}';\n`);
  await mkdir('dist', { recursive: true });
  await writeFile(noticeFile, NOTICE);
}
