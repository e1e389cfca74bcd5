// Reads a pair out of the files that proofboard/pages/sections/compare.py writes. Their numbers are rounded already, to tenths.

export const figure = (tenths) => (tenths / 10).toFixed(1).replace("-", "−");
export const signed = (tenths) => (tenths > 0 ? "+" : "") + figure(tenths);

/** `a` minus `b` on each split, and on each slice if the pair has those. A verdict above 0 favours `a`. */
export function rowsOf(index, a, b) {
  const [better, worse] = a.at < b.at ? [a, b] : [b, a];
  const start = 4 * (worse.at - better.at - 1);
  return better.pairs.map((pairs, n) => {
    let [value, low, high, verdict] = pairs.slice(start, start + 4);
    if (better === b && value !== null) [value, low, high, verdict] = [-value, -high, -low, -verdict];
    return { table: index.tables[n], scores: [a.scores[n], b.scores[n]], ranks: [a.ranks[n], b.ranks[n]], value, low, high, verdict };
  });
}
