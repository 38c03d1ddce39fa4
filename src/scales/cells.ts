// The text of a table's cells, as numbers or as missing values.

const NO_VALUE = /^(|n\/?a|#n\/a|null|\\n|none|nan|suppressed|unreliable|\((x|d|s|z|na)\)|\*+|[-–—.?]+)$/i;
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** Whether trimmed text is empty, or is a word or sign that tables use for no value. */
export function meansNoValue(text: string): boolean {
  return NO_VALUE.test(text);
}

/** Whether NA is a name among these trimmed cells. Beside codes such as EU and APAC, it is North America or Namibia. */
export function isNaACode(cells: readonly string[]): boolean {
  const names = cells.filter((cell) => !meansNoValue(cell));
  return (
    names.length > 0 &&
    names.every((name) => /^[A-Z]{2,5}$/.test(name)) &&
    !names.every((name) => /^(YES|NO|TRUE|FALSE)$/.test(name))
  );
}

/** The finite number that trimmed text writes in decimal digits, or else NaN. */
export function numberIn(text: string): number {
  const number = NUMBER.test(text) ? Number(text) : NaN;
  return Number.isFinite(number) ? number : NaN;
}
