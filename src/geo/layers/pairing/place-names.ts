// Takes a name such as "St. Louis County, MN" apart, so that different spellings of one place compare equal.
import { stateNamed } from '../us-states.js';

/** The parts of a place's name. `full` and `short` are normalised for comparison. */
export interface PlaceName {
  /** The name without its state, and without a word such as County or Parish. */
  readonly full: string;
  /** The full name without a word such as "city". Both are kept because that word belongs to Kansas City. */
  readonly short: string;
  /** Set when the name says what the place is. The Census Bureau writes "city" in lower case for that purpose. */
  readonly type?: 'county' | 'city';
  /** The postal code of a state that follows the name. */
  readonly state?: string;
}

/** Longer text is a description or a geometry, and is compared as it stands. */
const LONGEST_NAME = 120;

/** The marks that come with a table that is copied from a web page, as in "India[1][note 2]". */
const FOOTNOTES = /(?<=\S)(?: ?\[(?:\d{1,3}|[a-z]|(?:note|nb?) \d+)\])+$/;
const STATE_SUFFIX = /^(.+)(?:,\s*([^,]+)|\(([^()]+)\)|\s-\s(.+)|(?<=county|parish|city)\s(\w\w))$/i;
const COUNTY_WORDS =
  /^county of |\s(city and borough|(county|borough)(\/\w+)?|parish|census area|planning region|municipality|municipio|co\.?|cnty)$/i;
const CITY_WORDS = /^city of |[\s,]\(?(city|town|village|CDP)\)?$/i;
const CERTAIN_CITY_WORDS = /^City of |\s(city|town|village|CDP)$|\)$/;

/** Ignores letter case and width, accents, the "(the)" of ISO's country names, and punctuation except between digits. Saint becomes St. */
function normalised(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=[a-z])[\u0300-\u036f]+/g, '')
    .replaceAll('&', 'and')
    .replace(/\(the\b/, '')
    .replace(/\bsaint(e?)\b/g, 'st$1')
    .replace(/(?<=\d)[^\p{L}\p{M}\p{N}]+(?=\d)|([^\p{L}\p{M}\p{N}])/gu, (_, other?: string) =>
      other ? '' : '-',
    );
}

/** Splits a cell's text into the parts of a place's name. */
export function parsePlaceName(text: string): PlaceName {
  if (text.length > LONGEST_NAME) return { full: text, short: text };
  const spaced = text.replace(/\s+/g, ' ').replace(FOOTNOTES, '');
  const [, beforeState, ...suffixes] = STATE_SUFFIX.exec(spaced) ?? [];
  const state = stateNamed(suffixes.join(''))?.code;
  const name = state ? beforeState.trim() : spaced;
  const full = name.replace(COUNTY_WORDS, '');
  const short = full.replace(CITY_WORDS, '');
  const isCounty = full !== name && short === full;
  const isCity = short !== full && CERTAIN_CITY_WORDS.test(full);
  return {
    full: normalised(full),
    short: normalised(short),
    type: isCounty ? 'county' : isCity ? 'city' : undefined,
    state,
  };
}
