// Reads well-known text (Esri's, OGC's version 1, and version 2) and PROJ strings into one form.
// proj4 reads both itself, but it passes over what it does not understand, such as the direction of an axis or the
// variant of a projection, and then gives a wrong place. Here a definition is understood whole or refused.
import { InputError, quote } from '../../../diagnostics/input-error.js';
import { toDegrees } from '../../../math/scalars.js';
import { plainName } from '../../layers/columns.js';

/** The parameters of a PROJ string by name, in degrees and metres. A flag has the value true. */
export type ProjParameters = Partial<Record<string, string | number | true>>;

/** A coordinate system. */
export interface CrsDefinition {
  /** The projection and its ellipsoid. A system of longitudes and latitudes has the `proj` "longlat". */
  readonly parameters: ProjParameters;
  /** The directions of x and y, such as "en" for east and north. */
  readonly axes: string;
  /** For a system of longitudes and latitudes, the size of its unit. */
  readonly degreesPerUnit: number;
  /** In degrees east of Greenwich. */
  readonly primeMeridian: number;
  /** The names by which the datum may be known, the most exact first. */
  readonly datumNames: readonly string[];
  /** The shift to WGS 84, if the definition states one. */
  readonly towgs84?: readonly number[];
}

/** A keyword, followed by the items in its brackets. */
type WktNode = [keyword: string, ...items: (string | number | WktNode)[]];

/** PROJ's name for each projection, by a pattern for its plain names in well-known text. */
const METHODS = Object.entries({
  tmerc: /^(transversemercator(southorientated|complex)?|gausskruger)$/,
  lcc: /^lambert(conformalconic|conicconformal)([12]sp|2spmichigan)?$/,
  aea: /^albers(conic)?(equalarea)?$/,
  merc: /^(mercator([12]sp|variant[ab]|auxiliarysphere)?|popularvisualisationpseudomercator)$/,
  stere: /^(stereographic((north|south)pole)?|polarstereographic(variant[ab])?)$/,
  sterea: /^(oblique|double)stereographic$/,
  omerc:
    /^((hotine)?obliquemercator(variant[ab]|azimuth(center|naturalorigin))?|rectifiedskeworthomorphic(center|naturalorigin))$/,
  somerc: /^swissobliquecylindrical$/,
  labrd: /^labordeobliquemercator$/,
  krovak: /^krovak(northorientated)?$/,
  cass: /^cassini(soldner)?$/,
  poly: /^(american)?polyconic$/,
  laea: /^lambertazimuthalequalarea$/,
  aeqd: /^(modified)?azimuthalequidistant$/,
  cea: /^((lambert)?cylindricalequalarea|behrmann)$/,
  eqc: /^(equirectangular|platecarree|equidistantcylindrical(spherical|ellipsoidal)?)$/,
  eqdc: /^equidistantconic$/,
  col_urban: /^(colombiaurban|igacplanocartesiano)$/,
  nzmg: /^newzealandmapgrid$/,
  eqearth: /^equalearth$/,
  sinu: /^sinusoidal$/,
  moll: /^mollweide$/,
  robin: /^robinson$/,
  mill: /^millercylindrical$/,
  eck6: /^eckertvi$/,
  vandg: /^vandergrinteni?$/,
  bonne: /^bonne$/,
  gnom: /^gnomonic$/,
  ortho: /^orthographic$/,
});

/**
 * PROJ's name for each parameter. Krovak's cone is fixed in proj4, and Esri's x_scale only gives the direction of an
 * axis.
 */
const PARAMETERS = Object.entries({
  x_0: /^(falseeasting|eastingat)/,
  y_0: /^(falsenorthing|northingat)/,
  h_0: /^(projectionplaneorigin)?height$/,
  lon_0: /^(centralmeridian$|longitudeof(natural|false|projection)?(origin|cent))/,
  lat_0: /^latitudeof(natural|false|projection)?(origin|cent)/,
  lat_1: /^(standardparallel1|latitudeof(1st)?standardparallel)$/,
  lat_2: /^(standardparallel2|latitudeof2ndstandardparallel)$/,
  alpha: /^azimuth/,
  gamma: /^(rectifiedgridangle|anglefromrectifiedtoskewgrid|xyplanerotation)$/,
  k: /^(scalefactor|ellipsoidscalingfactor$)/,
  x_scale: /^xscale$/,
  sphere_type: /^auxiliaryspheretype$/,
  unused: /^(yscale|(latitudeof)?pseudostandardparallel1?|colatitudeofconeaxis)$/,
});

// prettier-ignore
const PRIME_MERIDIANS: Partial<Record<string, number>> = {
  greenwich: 0, lisbon: -9.131906111, paris: 2.337229167, bogota: -74.080916667, madrid: -3.687375,
  rome: 12.452333333, bern: 7.439583333, jakarta: 106.807719444, ferro: -17.666666667, brussels: 4.367975,
  stockholm: 18.058277778, athens: 23.7163375, oslo: 10.722916667,
};

/** The datums that +datum may name, with their ellipsoids. */
// prettier-ignore
const PROJ_DATUMS: Partial<Record<string, [name: string, ellipsoid: string]>> = {
  wgs84: ['WGS 84', 'WGS84'], nad83: ['NAD83', 'GRS80'], nad27: ['NAD27', 'clrk66'], ggrs87: ['GGRS87', 'GRS80'],
  potsdam: ['DHDN', 'bessel'], carthage: ['Carthage', 'clrk80ign'], hermannskogel: ['MGI', 'bessel'],
  ire65: ['TM65', 'mod_airy'], nzgd49: ['NZGD49', 'intl'], osgb36: ['OSGB36', 'airy'],
};
const ELLIPSOIDS =
  /^(WGS(60|66|72|84)|GRS(67|80)|(mod_)?airy|aust_SA|bessel|bess_nam|clrk(66|80|80ign)|evrst(30|48|56|69|SS)|fschr60m?|helmert|hough|intl|krass|sphere|GSK2011|PZ90|IAU76|NWL9D|danish|plessis)$/i;
const UNITS = /^(k?m|[cdm]m|(us-)?(ft|in|yd|mi|ch)|ind-(ft|yd|ch)|link|fath|kmi)$/;
/** Version 1 of well-known text often leaves out the axes of these systems. */
const SOUTH_WEST_CODES = [2065, 5513, 8352, 8044, 8045];
/** The datums of two Austrian cadastral grids. Their axes point south and west, which Esri's dialect cannot say. */
const SOUTH_WEST_DATUMS = /^d?(gusterberg|ststephen)/;
const NUMERIC = /^(lat_|lon|[xyhk]_0|k$|[abr]$|rf$|alpha|gamma|zone|to_meter)/;

function unknown(kind: string, name: unknown): InputError {
  return new InputError(`has the ${kind} ${quote(name)}, which is not supported`);
}

/** Well-known text has the structure of JSON, with each keyword before its bracket and some words unquoted. */
function parseWkt(text: string): WktNode {
  const tokens = /"((?:[^"]|"")*)"|([\w.+:-]+)\s*([[(])?|\)/g;
  const json = text.replace(tokens, (_, quoted?: string, word?: string, bracket?: string) => {
    if (word === undefined) return quoted === undefined ? ']' : JSON.stringify(quoted);
    if (bracket) return `["${word.toUpperCase()}",`;
    return JSON.stringify(Number.isNaN(Number(word)) ? word : Number(word));
  });
  try {
    return JSON.parse(`[${json}]`) as WktNode;
  } catch {
    throw new InputError('is not whole well-known text');
  }
}

function children(node: WktNode | undefined, keyword: RegExp): WktNode[] {
  return (node ?? []).filter((item) => Array.isArray(item) && keyword.test(item[0])) as WktNode[];
}

/** Searches depth first, and so finds the horizontal part of a compound system and the source of a bound system. */
function descendant(node: WktNode | undefined, keyword: RegExp): WktNode | undefined {
  for (const child of children(node, /./)) {
    const found = keyword.test(child[0]) ? child : descendant(child, keyword);
    if (found) return found;
  }
  return undefined;
}

const nameOf = (node: WktNode | undefined) => (typeof node?.[1] === 'string' ? node[1] : '');

/** The size in radians or metres of the unit that a node states, or else that its first axis states. */
function unitOf(node: WktNode | undefined): number | undefined {
  const [unit] = [node, ...children(node, /^AXIS$/)]
    .map((each) => children(each, /UNIT$/).at(0))
    .filter(Boolean);
  return unit?.[2] as number | undefined;
}

/** GIS files put east before north whatever order the definition has. Polar axes both point north or both south. */
function axesOf(system: WktNode): string {
  const directions = children(system, /^AXIS$/).map((axis) => (axis[2] as string)[0].toLowerCase());
  const axes = directions.slice(0, 2).join('');
  return /^(e[ns]|w[ns]|[ns]w|se)$/.test(axes) ? axes : 'en';
}

function parametersOf(conversion: WktNode, metresPerUnit: number, degreesPerUnit: number) {
  const values: Partial<Record<string, number>> = {};
  for (const parameter of children(conversion, /^PARAMETER$/)) {
    const name = PARAMETERS.find(([, pattern]) => pattern.test(plainName(nameOf(parameter))))?.[0];
    if (!name) throw unknown('parameter', nameOf(parameter));
    const unit = unitOf(parameter);
    let factor = 1;
    if (/^[xyh]_0/.test(name)) factor = unit ?? metresPerUnit;
    if (/^(lat|lon|alpha|gamma)/.test(name)) factor = unit ? toDegrees(unit) : degreesPerUnit;
    // Rounding keeps a pole at exactly 90 degrees.
    values[name] = Number((Number(parameter[2]) * factor).toPrecision(13));
  }
  return values;
}

/** Translates a projected system's method and parameters, whose meaning varies with the method and the dialect. */
function projectionOf(system: WktNode, radius: number, degreesPerUnit: number) {
  const conversion = children(system, /^CONVERSION$/).at(0) ?? system;
  const methodName = nameOf(children(conversion, /^(PROJECTION|METHOD)$/).at(0));
  const method = plainName(methodName).replace(/(?<=area)spherical$/, '');
  const proj = METHODS.find(([, pattern]) => pattern.test(method))?.[0];
  if (!proj) throw unknown('projection', methodName);
  const to_meter = unitOf(system) ?? 1;
  const { x_scale, sphere_type, ...values } = parametersOf(conversion, to_meter, degreesPerUnit);
  if (sphere_type) throw unknown('auxiliary sphere type', sphere_type);
  const { lat_0 = 0, lat_1, lon_0, alpha, k = 1, x_0 = 0, y_0 = 0 } = values;
  const parameters: ProjParameters = { ...values, proj, to_meter };
  const set = (changes: ProjParameters) => Object.assign(parameters, changes);
  let axes = axesOf(system);

  // Esri writes a south-orientated system with a negative scale.
  if (method.endsWith('southorientated') || k < 0) {
    axes = 'ws';
    set({ k: Math.abs(k), x_0: -x_0, y_0: -y_0 });
  }
  const code = Number(children(system, /^AUTHORITY$/).at(0)?.[2]);
  if (x_scale === 1 || SOUTH_WEST_CODES.includes(code)) axes = 'sw';
  else if (
    !descendant(system, /^AXIS$/) &&
    SOUTH_WEST_DATUMS.test(plainName(nameOf(descendant(system, /DATUM$/))))
  )
    throw new InputError('does not say whether its axes point south and west, or east and north');
  if (['merc', 'cea', 'eqc'].includes(proj)) set({ lat_ts: lat_1, lat_1: undefined });
  const isWebMercator = /auxiliarysphere|(pseudo|web)mercator/.test(method + plainName(nameOf(system)));
  if (proj === 'merc' && isWebMercator) set({ b: radius, rf: undefined });
  if (method === 'platecarree') set({ b: radius, rf: undefined });
  if (method === 'behrmann') set({ lat_ts: 30 });
  if (['mill', 'vandg'].includes(proj)) set({ r_a: true });
  if (proj === 'stere' && method !== 'stereographic') {
    const latitude = lat_1 ?? lat_0;
    set({ lat_0: latitude < 0 ? -90 : 90, lat_ts: Math.abs(latitude) === 90 ? undefined : latitude });
  }
  if (proj === 'omerc') {
    const isFromCentre = /center|variantb|^obliquemercator/.test(method);
    if (isFromCentre && alpha === 90) set({ proj: 'somerc' });
    else set({ lonc: lon_0, lon_0: undefined, no_uoff: isFromCentre ? undefined : true });
  }
  return { parameters, axes };
}

function fromWkt(text: string): CrsDefinition {
  const root = parseWkt(text);
  const projected = descendant(root, /^PROJ(CS|CRS|ECTEDCRS)$/);
  const geographic = descendant(projected ?? root, /^(GEOGCS|(BASE)?GEO(G|D|GRAPHIC|DETIC)CRS)$/);
  const ellipsoid = descendant(geographic, /^(SPHEROID|ELLIPSOID)$/);
  const isDerived = descendant(root, /^DERIVINGCONVERSION$/) ?? (!projected && /CS\[Cartesian/i.test(text));
  if (!geographic || !ellipsoid || isDerived)
    throw new InputError('is neither a map projection nor longitude and latitude');
  const extension = children(projected, /^EXTENSION$/).find((node) => nameOf(node) === 'PROJ4');
  if (extension) return fromProjString(extension[2] as string);

  const a = Number(ellipsoid[2]) * (unitOf(ellipsoid) ?? 1);
  const rf = Number(ellipsoid[3]) || undefined;
  const unit = unitOf(geographic);
  const degreesPerUnit = unit ? Number(toDegrees(unit).toPrecision(9)) : 1;
  // Version 1 has the prime meridian in degrees or in the system's unit, depending on who wrote it.
  const meridian = children(geographic, /^PRIMEM/).at(0);
  const meridianUnit = unitOf(meridian);
  const longitude = Number(meridian?.[2] ?? 0) * (meridianUnit ? toDegrees(meridianUnit) : 1);
  const isParisInGrads = Math.abs(longitude - 2.5969213) < 1e-6;
  const { parameters, axes } = projected
    ? projectionOf(projected, a, degreesPerUnit)
    : { parameters: { proj: 'longlat' }, axes: 'en' };
  return {
    parameters: { a, rf, b: rf ? undefined : a, ...parameters },
    axes,
    degreesPerUnit,
    primeMeridian: isParisInGrads ? 0.9 * longitude : longitude,
    datumNames: [children(geographic, /DATUM$|^ENSEMBLE$/).at(0), geographic].map(nameOf),
    towgs84: descendant(geographic, /^TOWGS84$/)?.slice(1) as number[] | undefined,
  };
}

function fromProjString(text: string): CrsDefinition {
  const given: ProjParameters = {};
  for (const [, name, value] of text.matchAll(/(\w+)(?:\s*=\s*(\S+))?/g) as Iterable<
    (string | undefined)[]
  >) {
    const key = String(name).toLowerCase();
    given[key] = value !== undefined && NUMERIC.test(key) ? Number(value) : (value ?? true);
    if (Number.isNaN(given[key])) throw unknown('parameter', `+${key}=${value}`);
  }
  const { axis = 'enu', pm = 0, towgs84, datum, nadgrids, czech, ...parameters } = given;
  const namedDatum = PROJ_DATUMS[String(datum).toLowerCase()];
  const primeMeridian = PRIME_MERIDIANS[String(pm).toLowerCase()] ?? Number(pm);
  const { ellps = namedDatum?.[1] ?? 'GRS80', units = 'm' } = parameters;
  if (datum && !namedDatum) throw unknown('datum', datum);
  if (Number.isNaN(primeMeridian)) throw unknown('prime meridian', pm);
  if (!ELLIPSOIDS.test(String(ellps))) throw unknown('ellipsoid', ellps);
  if (!UNITS.test(String(units))) throw unknown('unit', units);
  if (/^(latlong?|lonlat)$/.test(String(parameters.proj))) parameters.proj = 'longlat';
  if (parameters.proj === 'geocent') throw unknown('projection', parameters.proj);
  if (parameters.a && !parameters.b && !parameters.rf && !parameters.ellps) parameters.b = parameters.a;
  return {
    parameters: { ...parameters, ellps },
    axes: czech ? 'ws' : String(axis).slice(0, 2),
    degreesPerUnit: 1,
    primeMeridian,
    datumNames: nadgrids === '@null' ? ['WGS 84'] : (namedDatum?.slice(0, 1) ?? []),
    towgs84: towgs84 === undefined ? undefined : String(towgs84).split(',').map(Number),
  };
}

/** Reads well-known text or a PROJ string. An error's reason continues the words "the coordinate system". */
export function parseCrs(text: string): CrsDefinition {
  if (/^\w+\s*[[(]/.test(text)) return fromWkt(text);
  if (/\bproj\s*=/.test(text)) return fromProjString(text);
  throw new InputError('is not known');
}
