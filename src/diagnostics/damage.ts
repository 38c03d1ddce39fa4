/**
 * Turns a decoder's error into a statement about the file. A TypeError or RangeError means that the decoder
 * trusted the file, so its message would mean nothing to a user.
 */
export function describeDamage(error: unknown): string {
  if (error instanceof TypeError)
    return 'a part of it is missing, or is not of the kind that its format needs there';
  if (error instanceof RangeError) return 'a size, a place or a depth of nesting in it is out of range';
  return `it is damaged or cut short (${(error instanceof Error ? error.message : String(error)).split('\n')[0]})`;
}
