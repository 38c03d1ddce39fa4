// The states and territories of the United States, and the three ways in which tables name them.
import { plainName } from './columns.js';

/** A state, the District of Columbia or a territory. */
export interface State {
  /** The two-digit FIPS code. */
  readonly fips: string;
  /** The postal code. */
  readonly code: string;
  readonly name: string;
}

/** Every state and territory, in the order of their FIPS codes. */
export const STATES: readonly State[] = `01 AL Alabama, 02 AK Alaska, 04 AZ Arizona, 05 AR Arkansas,
  06 CA California, 08 CO Colorado, 09 CT Connecticut, 10 DE Delaware, 11 DC District of Columbia, 12 FL Florida,
  13 GA Georgia, 15 HI Hawaii, 16 ID Idaho, 17 IL Illinois, 18 IN Indiana, 19 IA Iowa, 20 KS Kansas,
  21 KY Kentucky, 22 LA Louisiana, 23 ME Maine, 24 MD Maryland, 25 MA Massachusetts, 26 MI Michigan,
  27 MN Minnesota, 28 MS Mississippi, 29 MO Missouri, 30 MT Montana, 31 NE Nebraska, 32 NV Nevada,
  33 NH New Hampshire, 34 NJ New Jersey, 35 NM New Mexico, 36 NY New York, 37 NC North Carolina,
  38 ND North Dakota, 39 OH Ohio, 40 OK Oklahoma, 41 OR Oregon, 42 PA Pennsylvania, 44 RI Rhode Island,
  45 SC South Carolina, 46 SD South Dakota, 47 TN Tennessee, 48 TX Texas, 49 UT Utah, 50 VT Vermont,
  51 VA Virginia, 53 WA Washington, 54 WV West Virginia, 55 WI Wisconsin, 56 WY Wyoming, 60 AS American Samoa,
  66 GU Guam, 69 MP Commonwealth of the Northern Mariana Islands, 72 PR Puerto Rico,
  78 VI United States Virgin Islands`
  .split(/,\s+/)
  .map((entry) => ({ fips: entry.slice(0, 2), code: entry.slice(3, 5), name: entry.slice(6) }));

const OTHER_NAMES: Partial<Record<string, string[]>> = {
  DC: ['Washington DC'],
  FL: ['Fla'],
  MP: ['Northern Mariana Islands'],
  ND: ['N Dak'],
  NM: ['N Mex'],
  SD: ['S Dak'],
  VI: ['Virgin Islands', 'US Virgin Islands'],
  WV: ['W Va'],
};

const BY_NAME = new Map(
  STATES.flatMap((state) =>
    [state.code, `US-${state.code}`, state.name, ...(OTHER_NAMES[state.code] ?? [])].map(
      (name) => [plainName(name), state] as const,
    ),
  ),
);
/** What may stand beside a state's name, as in "State of Ohio", "Ohio (39)" and "39 - Ohio". */
const TITLE_OR_NUMBER = /^(state|commonwealth) of |^\d\d? ?[-:] ?|\s\(\d\d?\)$/i;
const BY_FIPS = new Map(STATES.map((state) => [Number(state.fips), state]));

/** The state with this postal code, ISO code, name or abbreviation such as "Minn.", in any letter case. */
export function stateNamed(text: string): State | undefined {
  const plain = plainName(text);
  const isAbbreviation = /^[a-z]{3,5}\.$/i.test(text);
  return (
    BY_NAME.get(plain) ??
    BY_NAME.get(plainName(text.replace(TITLE_OR_NUMBER, ''))) ??
    (isAbbreviation ? STATES.find(({ name }) => plainName(name).startsWith(plain)) : undefined)
  );
}

/** The state with this FIPS code. */
export function stateNumbered(fips: number): State | undefined {
  return BY_FIPS.get(fips);
}
