/** The most that peak memory may grow with a job several times longer, and still count as flat. */
export const FLAT_MEMORY = 1.2;

let missed = 0;

/** How many of the figures given to `atLeast` and `atMost` fell short. */
export const missedTargets = () => missed;

function judge(ratio, isMet, target) {
  if (!isMet) missed++;
  return `${ratio.toFixed(2)}x (${target}${isMet ? '' : ', MISSED'})`;
}

/** A ratio with its target, as text for a table. */
export const atLeast = (ratio, target) => judge(ratio, ratio >= target, `≥ ${target}`);
export const atMost = (ratio, target) => judge(ratio, ratio <= target, `≤ ${target}`);

export const milliseconds = (time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;
export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;

/** Prints objects as a Markdown table, with the first one's keys as headings. */
export function printTable(rows) {
  const headings = Object.keys(rows[0]);
  const body = rows.map((row) => headings.map((heading) => String(row[heading] ?? '')));
  const widths = headings.map((heading, i) => Math.max(heading.length, ...body.map((row) => row[i].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  for (const cells of [headings, rule, ...body]) {
    console.log(`| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`);
  }
}
