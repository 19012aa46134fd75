/** Summaries of arrays of numbers, for tests and benchmarks. */

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;

export function median(values) {
  const sorted = values.toSorted((first, second) => first - second);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function correlation(first, second) {
  const [x, y] = [first, second].map((values) => values.map((value) => value - mean(values)));
  return sum(x.map((value, index) => value * y[index])) / (Math.hypot(...x) * Math.hypot(...y));
}

export const percent = (fraction) => `${(100 * fraction).toFixed(1)}%`;
