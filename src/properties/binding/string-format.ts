import { InputError, quote } from '../../diagnostics/input-error.js';
import { Changeable } from '../changeable.js';
import { formatNumber, general } from './number-format.js';

/** Bindings that format each other's results can double a text at every step, so its length is limited. */
const LONGEST_RESULT = 1_000_000;

/** A value as .NET's ToString writes it in the en-US culture. */
export function toText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return general(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value === null || value === undefined || typeof value === 'function') return '';
  if (Array.isArray(value)) return '(Collection)';
  const { toString } = value as { toString?: unknown };
  if (typeof toString === 'function' && toString !== Object.prototype.toString)
    return String(toString.call(value));
  if (!(value instanceof Changeable)) return 'Object';
  return value.typeName === 'SolidColorBrush' && 'color' in value ? toText(value.color) : value.typeName;
}

/** A binding's StringFormat: either a composite format such as `X = {0:F1}`, or a bare one such as `F1`. */
export function applyFormat(format: string, values: readonly unknown[]): string {
  if (!format.includes('{')) return formatValue(values[0], format);
  let length = 0;
  return format.replace(
    /\{\{|\}\}|\{(\d+) *(?:, *(-?\d{1,5}) *)?(?::([^{}]*))?\}|[{}]/g,
    (token, index?: string, width?: string, itemFormat?: string) => {
      if (token === '{{' || token === '}}') return token[0];
      if (index === undefined || Number(index) >= values.length) throw badFormat(format);
      const text = formatValue(values[Number(index)], itemFormat ?? '');
      const columns = Number(width ?? 0);
      length += Math.max(text.length, Math.abs(columns));
      if (length > LONGEST_RESULT)
        throw new InputError(`the format ${quote(format)} gives a result that is too long`);
      return columns < 0 ? text.padEnd(-columns) : text.padStart(columns);
    },
  );
}

function badFormat(format: string): InputError {
  return new InputError(`${quote(format)} is not a format for this value`, {
    wayOut: 'Write one such as F1, 0.00 or {}{0:N0} units.',
  });
}

function formatValue(value: unknown, format: string): string {
  if (typeof value !== 'number' || !format || !Number.isFinite(value)) return toText(value);
  const text = formatNumber(value, format);
  if (text === undefined) throw badFormat(format);
  return text;
}
