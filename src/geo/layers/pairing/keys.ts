// Finds the ways in which the rows of a table, or the features of a layer, can be identified.
import { isMissing, plainName, textOf } from '../columns.js';
import { stateNamed, stateNumbered } from '../us-states.js';
import { parsePlaceName, type PlaceName } from './place-names.js';

/** One reading of a column as an identifier. A column may have several: 27053 also gives state 27 and county 53. */
export interface Key {
  readonly column: string;
  /** Only keys of one kind are compared. A `county` key is the county's three digits of a FIPS code. */
  readonly kind: 'state' | 'county' | 'value';
  /** A normalised value for each row, or '' where the row has none. */
  readonly values: readonly string[];
  /** The key is only a part of each cell. */
  readonly isPart?: boolean;
  /** For a column of text, the parsed name in each row. */
  readonly names?: readonly PlaceName[];
  /** What a column of numbers seems to hold. */
  readonly numbers?: 'codes' | 'row numbers' | 'quantities';
  /** The list that the codes come from, if the header says. The ZIP code 55001 is not the county 55001. */
  readonly system?: 'fips' | 'zip' | 'other';
}

/** The keys of a table or a layer. */
export interface KeySet {
  readonly keys: readonly Key[];
  /** The key that best tells which state each row is in. */
  readonly state?: Key;
}

// These patterns are tested against a header in lower case, without spaces or punctuation.
const STATE_HEADER =
  /^((us|fips|province)?st(ate)?(name|abbr?\w*|abr|abv|fips?|fp|ansi|postal|alpha|desc|usps|id|territory)?(code)?|usps|fipst)\d*$/;
const NAME_HEADER = /name|label|title|area|city|place|country/;
const COUNTY_HEADER = /county|cnty|cty|^co(fips)?$/;
const FIPS_HEADER = /fips|^(state|county)(fp|ansi)/;
const ZIP_HEADER = /zip|zcta|postcode|postalcode/;
const OTHER_CODE_HEADER = /place|tract|cbsa|msa|cousub/;
const COUNTRY_CODE_HEADER = /^(country)?iso(n|\d|code|$)|m49|ccn3/;
const CODE_HEADER =
  /(id|code|key|no|num|number|fp|ce|ansi)\d*$|^(state|county|tract|district|ward|precinct)$/;
const RANK_HEADER = /rank|^(index|idx|row(id|no|num|number)?|unnamed\d*|column\d+|n|no|)$/;

/** The Census Bureau's GEO_ID: a summary level, such as 050 for counties, then "US" and the code. */
const GEO_ID = /^(\d{3})[0-9A-Z]{4}US(\d+)$/;
/** The area code, or series, of a county in the Bureau of Labor Statistics' unemployment files. */
const LAUS_CODE = /^(?:LAU)?CN(\d{5})0{8}(?:\d\d)?$/;
/** A ZIP code as the Census Bureau names its areas, or with the four extra digits of an address. */
const ZIP_CODE = /^(?:ZCTA5 (\d{5})|(\d{5})-\d{4})$/;
/** A spreadsheet drops leading zeros, and a data frame with a gap in it adds ".0". */
const WHOLE_NUMBER = /^0*(0|[1-9]\d*)(?:\.0+)?$/;

/** Whether more than `share` of the cells that are not empty pass the test. */
function mostly(cells: readonly string[], test: (cell: string) => unknown, share = 0.5): boolean {
  const filled = cells.filter(Boolean);
  return filled.filter(test).length > share * filled.length;
}

/** Whether the header names a column of states. */
export const isStateHeader = (column: string): boolean => STATE_HEADER.test(plainName(column));

/** Whether the header names a larger area that each row lies in. */
export const isContainerHeader = (column: string): boolean =>
  /^(country|province|state|county)(name|code)?$/.test(plainName(column));

/** Whether the header names a rank or a row number, which says nothing of where a row is. */
export const isRankHeader = (column: string): boolean => RANK_HEADER.test(plainName(column));

/** Whether the values are 1, 2, 3 and so on, or 0, 1, 2, in any order. */
function areRowNumbers(values: readonly string[]): boolean {
  const sorted = Float64Array.from(new Set(values.filter(Boolean)), Number).sort();
  return sorted.length > 1 && sorted[0] <= 1 && sorted.every((value, i) => value === sorted[0] + i);
}

function systemOf(header: string, cells: readonly string[]): Key['system'] {
  const levels = new Set(cells.flatMap((cell) => GEO_ID.exec(cell)?.[1] ?? []));
  if (ZIP_HEADER.test(header) || levels.has('860')) return 'zip';
  if (FIPS_HEADER.test(header) && !OTHER_CODE_HEADER.test(header)) return 'fips';
  if (levels.has('050') || levels.has('040') || mostly(cells, (cell) => LAUS_CODE.test(cell))) return 'fips';
  return /cbsa|msa/.test(header) || COUNTRY_CODE_HEADER.test(header) || levels.has('310')
    ? 'other'
    : undefined;
}

const stateOfCode = (code: string): string => stateNumbered(Number(code))?.code ?? code;

function numberKeys(
  column: string,
  cells: readonly string[],
  codes: readonly string[],
  hasZips: boolean,
): Key[] {
  const header = plainName(column);
  const system = systemOf(header, cells);
  const isCertainCode =
    system !== undefined || header.startsWith('geoid') || cells.some((cell) => /^0\d/.test(cell));
  const isRowNumber = !isCertainCode && areRowNumbers(codes);
  const numbers = isRowNumber
    ? 'row numbers'
    : isCertainCode || CODE_HEADER.test(header)
      ? 'codes'
      : 'quantities';
  // Tables give a state's total the county code 000.
  const values = system === 'fips' ? codes.map((code) => code.replace(/^(\d\d?)000$/, '$1')) : codes;
  const keys: Key[] = [{ column, kind: 'value', values, numbers, system }];

  // A GEOID of five digits may also be a ZIP code or a metropolitan area, but nearly all county codes are odd.
  const isCountyGeoid = /^geoid/.test(header) && !hasZips && mostly(codes, (code) => Number(code) % 2, 0.8);
  if ((system === 'fips' || isCountyGeoid) && mostly(codes, (code) => /^\d{4,5}$/.test(code)))
    keys.push(
      { column, kind: 'state', isPart: true, values: codes.map((code) => stateOfCode(code.slice(0, -3))) },
      {
        column,
        kind: 'county',
        isPart: true,
        values: codes.map((code) => code.slice(-3).replace(/^0+/, '')),
      },
    );
  else if (STATE_HEADER.test(header)) {
    // No state has the FIPS code 3, so a column that counts 1, 2, 3 is a numbering of its own.
    if (mostly(codes, (code) => stateNumbered(Number(code)), 0.8) && !(isRowNumber && codes.includes('3')))
      keys.push({ column, kind: 'state', values: codes.map(stateOfCode) });
  } else if ((COUNTY_HEADER.test(header) || system === 'fips') && numbers === 'codes')
    if (mostly(codes, (code) => code.length <= 3)) keys.push({ column, kind: 'county', values: codes });
  return keys;
}

function textKeys(column: string, cells: readonly string[]): Key[] {
  const parsed = new Map([...new Set(cells)].map((cell) => [cell, parsePlaceName(cell)]));
  const names = cells.map((cell) => parsed.get(cell) as PlaceName);
  // Among names that end in County, a plain "Washington" is that state's total.
  const areCounties = mostly(cells, (cell) => parsed.get(cell)?.type === 'county');
  const isTotal = (row: number) =>
    areCounties && !names[row].state && (stateNamed(cells[row])?.code ?? 'DC') !== 'DC';
  const keys: Key[] = [
    { column, kind: 'value', names, values: names.map(({ full }, row) => (isTotal(row) ? '' : full)) },
  ];
  if (mostly([...parsed.keys()], stateNamed, isStateHeader(column) ? 0.4 : 0.8)) {
    // A column that says OK in most rows is more likely a status than Oklahoma.
    const isStatus = !isStateHeader(column) && mostly(cells, (cell) => /^ok$/i.test(cell));
    if (!COUNTY_HEADER.test(plainName(column)) && !isStatus)
      keys.push({ column, kind: 'state', values: cells.map((cell) => stateNamed(cell)?.code ?? cell) });
  } else if (mostly(cells, (cell) => parsed.get(cell)?.state, 0.4))
    keys.push({ column, kind: 'state', isPart: true, values: names.map(({ state }) => state ?? '') });
  return keys;
}

/** The text of a key's cell. As a key, NA is Namibia or North America, and not a missing value. */
const keyText = (cell: unknown): string => (cell === 'NA' || !isMissing(cell) ? textOf(cell) : '');

/** Reads every column in each of the ways in which it could identify a row. */
export function keySetOf(columns: readonly string[], cellsOf: (column: string) => unknown[]): KeySet {
  const hasZips = columns.some((column) => ZIP_HEADER.test(plainName(column)));
  const keys = columns.flatMap((column) => {
    const cells = cellsOf(column)
      .map(keyText)
      .map((cell) => (hasZips ? cell.replace(ZIP_CODE, '$1$2') : cell));
    const codes = cells.map((cell) =>
      (GEO_ID.exec(cell)?.[2] ?? LAUS_CODE.exec(cell)?.[1] ?? cell).replace(WHOLE_NUMBER, '$1'),
    );
    return mostly(codes, (code) => /^-?[\d.]+$/.test(code))
      ? numberKeys(
          column,
          cells,
          codes.map((code) => code.toLowerCase()),
          hasZips,
        )
      : textKeys(column, cells);
  });
  const states = keys.filter(({ kind }) => kind === 'state');
  const state =
    states.find(({ column, isPart }) => !isPart && isStateHeader(column)) ??
    states.find(({ isPart }) => isPart) ??
    states.find(({ column }) => !NAME_HEADER.test(plainName(column))) ??
    states.at(0);
  // A short code in a column that is only called FIPS is a county's if another column has a different state.
  const isStateCode = ({ column, kind, isPart, values }: Key) =>
    kind === 'county' &&
    !isPart &&
    !COUNTY_HEADER.test(plainName(column)) &&
    (!state || values.every((code, row) => !code || stateOfCode(code) === state.values[row] || code === '0'));
  return { keys: keys.filter((key) => !isStateCode(key)), state };
}
