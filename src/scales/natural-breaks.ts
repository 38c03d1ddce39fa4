// Fisher's exact natural breaks, which minimise the sum of squared distances from each class's mean.
//
// Dynamic programming finds, for each number of classes, the best split of every prefix of the values. The start of
// the last class never moves left as the prefix grows, so divide and conquer takes O(n log n) for each class. Equal
// values are merged first, which keeps ties together and makes a column of few distinct values cheap.

/** The lowest value of each class but the first, for values in rising order. */
export function naturalBreaks(sorted: Float64Array, classCount: number): number[] {
  const [distinct, counts, sums] = [0, 1, 1].map((extra) => new Float64Array(sorted.length + extra));
  // Values are centred and scaled, so that their squares neither overflow nor cancel.
  const middle = sorted[sorted.length >> 1] / 2;
  const span = sorted[sorted.length - 1] / 2 - sorted[0] / 2 || 1;
  let size = 0;
  for (let i = 0, sum = 0; i < sorted.length; i++) {
    if (i === 0 || sorted[i] !== sorted[i - 1]) distinct[size++] = sorted[i];
    counts[size] = i + 1;
    sums[size] = sum += (sorted[i] / 2 - middle) / span;
  }
  if (size <= classCount) return [...distinct.subarray(1, size)];

  // The total of the squares is fixed, so the best split has the greatest total of sum² / count over its classes.
  let scores = sums.subarray(0, size + 1).map((sum, end) => (sum * sum) / counts[end]);
  const lastStarts: Int32Array[] = [];
  for (let classes = 2; classes <= classCount; classes++) {
    const [before, next, starts] = [scores, new Float64Array(size + 1), new Int32Array(size + 1)];
    const solve = (firstEnd: number, lastEnd: number, firstStart: number, lastStart: number): void => {
      const end = (firstEnd + lastEnd) >> 1;
      let best = -1;
      for (let start = firstStart; start <= lastStart && start < end; start++) {
        const sum = sums[end] - sums[start];
        const score = before[start] + (sum * sum) / (counts[end] - counts[start]);
        if (score <= best) continue;
        best = score;
        starts[end] = start;
      }
      next[end] = best;
      if (firstEnd < end) solve(firstEnd, end - 1, firstStart, starts[end]);
      if (end < lastEnd) solve(end + 1, lastEnd, starts[end], lastStart);
    };
    solve(classes < classCount ? classes : size, size, classes - 1, size - 1);
    scores = next;
    lastStarts.push(starts);
  }
  const breaks: number[] = [];
  let end = size;
  for (const starts of lastStarts.reverse()) breaks.unshift(distinct[(end = starts[end])]);
  return breaks;
}
