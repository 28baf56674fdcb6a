const valuesOf = (runs, key) => (key ? runs.map((run) => run[key]) : runs);

export const sum = (runs, key) => valuesOf(runs, key).reduce((total, value) => total + value, 0);
export const mean = (runs, key) => sum(runs, key) / runs.length;
export const median = (runs, key) =>
  valuesOf(runs, key).toSorted((a, b) => a - b)[Math.floor(runs.length / 2)];
