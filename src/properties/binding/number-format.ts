// Numbers as .NET writes them in the en-US culture.

/**
 * Formats a finite number in a standard format such as `F1`, or a custom one such as `0.0`. Returns undefined if the
 * format does not fit the number.
 */
export function formatNumber(value: number, format: string): string | undefined {
  const match = /^([a-z])(\d*)$/i.exec(format);
  if (!match) return custom(value, format);
  const digits = match[2] ? Number(match[2]) : undefined;
  const text = (digits ?? 0) > 99 ? undefined : standard(Math.abs(value), match[1], digits);
  if (text === undefined || value >= 0) return text;
  return /c/i.test(match[1]) ? `(${text})` : `-${text}`;
}

function standard(size: number, letter: string, digits: number | undefined): string | undefined {
  const inLetterCase = (text: string): string => (letter < 'a' ? text.toUpperCase() : text.toLowerCase());
  const whole = (radix: number): string | undefined =>
    Number.isInteger(size)
      ? BigInt(size)
          .toString(radix)
          .padStart(digits ?? 0, '0')
      : undefined;
  switch (letter.toUpperCase()) {
    case 'F':
      return fixed(size, digits ?? 2);
    case 'N':
      return grouped(fixed(size, digits ?? 2));
    case 'C':
      return `$${grouped(fixed(size, digits ?? 2))}`;
    case 'P':
      return `${grouped(fixed(size * 100, digits ?? 2))}%`;
    case 'E':
      return inLetterCase(padExponent(size.toExponential(digits ?? 6), 3));
    case 'G':
    case 'R':
      return inLetterCase(general(size, digits));
    case 'D':
      return whole(10);
    case 'X':
      return whole(16)?.replace(/.+/, inLetterCase);
    default:
      return undefined;
  }
}

function fixed(size: number, decimals: number): string {
  // From 1e21 on, toFixed writes an exponent.
  if (size >= 1e21 && size < Infinity) return String(BigInt(size)) + (0).toFixed(decimals).slice(1);
  // .NET rounds an exact half to the even neighbour, whereas toFixed rounds it up.
  const halves = size * 2 ** (decimals + 1);
  const down = halves % 2 === 1 ? size.toFixed(decimals + 1).replace(/\.?5$/, '') : '';
  return /[02468]$/.test(down) ? down : size.toFixed(decimals);
}

function grouped(text: string): string {
  return text.replace(/^\d+/, (whole) =>
    whole.replace(/\d/g, (digit, at: number) =>
      at > 0 && (whole.length - at) % 3 === 0 ? `,${digit}` : digit,
    ),
  );
}

function padExponent(text: string, digits: number): string {
  return text.replace(/\d+$/, (exponent) => exponent.padStart(digits, '0'));
}

/** The format G. With no precision, it is what ToString gives. */
export function general(value: number, precision = 0): string {
  if (!Number.isFinite(value)) return String(value).replace('Infinity', '∞');
  const rounded = precision ? Number(value.toPrecision(precision)) : value;
  const scientific = rounded.toExponential();
  const exponent = Number(scientific.split('e')[1]);
  const isPlain = exponent > -5 && exponent < (precision || 17);
  return isPlain ? String(rounded) : padExponent(scientific, 2).toUpperCase();
}

/**
 * Applies a custom format, such as `#,##0.0°`. It may have further sections, after semicolons, for negatives and zero.
 * The number is rounded to as many decimals as the format has, and its digits then fill the 0 and # placeholders.
 * Digits that have no placeholder go before the first.
 */
function custom(value: number, format: string): string {
  const sections = format.split(';');
  const own = value < 0 ? sections.at(1) : value === 0 ? sections.at(2) : undefined;
  const tokens: string[] = (own || sections[0]).match(/\\.|'[^']*'|"[^"]*"|e[+-]?0+|./gis) ?? [];
  const isDigit = (token: string): boolean => token === '0' || token === '#';
  const pointAt = tokens.includes('.') ? tokens.indexOf('.') : tokens.length;
  const before = tokens
    .slice(0, pointAt)
    .filter((token) => isDigit(token) || token === ',')
    .join('');
  const wholeMask = before.replaceAll(',', '');
  const fractionMask = tokens.slice(pointAt).filter(isDigit).join('').slice(0, 20);

  let size = Math.abs(value) * 100 ** tokens.filter((token) => token === '%').length;
  for (let at = before.length - 1; at > 0 && before[at] === ','; at--) size /= 1000;
  const isExponent = (token: string): boolean => /^e[+-]?0+$/i.test(token);
  const exponent = tokens.some(isExponent) && size ? Math.floor(Math.log10(size)) + 1 - wholeMask.length : 0;
  // Custom formats round the first 15 decimal digits, so 1.005 goes up.
  const scale = 10 ** fractionMask.length;
  const scaled = Math.round(Number(((size / 10 ** exponent) * scale).toPrecision(15)));
  const [allWhole, allFraction = ''] = fixed(scaled / scale, fractionMask.length).split('.');
  const whole = allWhole.replace(/^0/, '').padStart(wholeMask.replace(/^#+/, '').length, '0');
  const fraction = allFraction.replace(/0+$/, '').padEnd(fractionMask.lastIndexOf('0') + 1, '0');
  const wholeDigits = (/[0#],+[0#]/.test(before) ? grouped(whole) : whole).match(/\d,?/g) ?? [];

  const spare = wholeDigits.length - wholeMask.length;
  let [wholeSeen, fractionSeen] = [0, 0];
  const parts = tokens.map((token, at) => {
    if (isDigit(token) && at > pointAt) return fraction.charAt(fractionSeen++);
    if (isDigit(token)) {
      const end = Math.max(spare + ++wholeSeen, 0);
      return wholeDigits.slice(wholeSeen === 1 ? 0 : Math.max(end - 1, 0), end).join('');
    }
    if (at === pointAt) return (wholeMask ? '' : whole) + (fraction ? '.' : '');
    if (isExponent(token)) {
      const sign = exponent < 0 ? '-' : token[1] === '+' ? '+' : '';
      return token[0] + sign + String(Math.abs(exponent)).padStart(token.length - token.indexOf('0'), '0');
    }
    if (token.length > 1) return token.startsWith('\\') ? token[1] : token.slice(1, -1);
    return token === ',' || token === '.' ? '' : token;
  });
  return (value < 0 && !own ? '-' : '') + parts.join('');
}
