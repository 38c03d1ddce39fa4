/** What a library's error says of the file that it was reading. Where it trusted the file, it says only that it tripped. */
export function describeDamage(error: unknown): string {
  if (error instanceof TypeError)
    return 'a part of it is missing, or is not of the kind that its format needs there';
  if (error instanceof RangeError) return 'a size, a place or a depth of nesting in it is out of range';
  return `it is damaged or cut short (${(error instanceof Error ? error.message : String(error)).split('\n')[0]})`;
}
