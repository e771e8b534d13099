import { AXIS_COUNT } from "../../feedback/levels.ts";
import { argMax, total } from "../../math/numbers.ts";

/** The classes: each axis with each direction, and then none. */
export const CANDIDATES = 2 * AXIS_COUNT;
export const NONE = CANDIDATES;

/** One reader's turns: each turn's class, and for each turn and candidate the cell that its features fall in. */
export type Cases = { labels: Uint8Array; cells: Uint16Array };

const CELLS = 1 << 16;
const THRESHOLDS = [0.02, 0.04, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5];

/**
 * Learns how often each cell's candidate is the label, and predicts the likeliest candidate if it passes the
 * threshold that does best. Both come from the even readers; the macro-F1 returned is that of the odd ones.
 */
export function heldOutF1(readers: Cases[]): number {
  const training = readers.filter((_, at) => at % 2 === 0);
  const rates = cellRates(training);
  const trained = macroF1s(training, rates);
  const heldOut = macroF1s(
    readers.filter((_, at) => at % 2 === 1),
    rates,
  );
  return heldOut[argMax(trained)] ?? Number.NaN;
}

function cellRates(readers: Cases[]): Float64Array {
  const hits = new Float64Array(CELLS);
  const seen = new Float64Array(CELLS);
  for (const { labels, cells } of readers) {
    for (const cell of cells) seen[cell]++;
    labels.forEach((label, turn) => {
      if (label !== NONE) hits[cells[turn * CANDIDATES + label]]++;
    });
  }
  // The one in the divisor keeps a cell that was seen once from looking certain.
  return hits.map((count, cell) => count / (seen[cell] + 1));
}

/** One for each threshold, over the classes that occur. */
function macroF1s(readers: Cases[], rates: Float64Array): number[] {
  const counts = (): number[] => new Array<number>(NONE + 1).fill(0);
  const actual = counts();
  const tallies = THRESHOLDS.map((threshold) => ({ threshold, right: counts(), predicted: counts() }));
  for (const { labels, cells } of readers) {
    labels.forEach((label, turn) => {
      const first = turn * CANDIDATES;
      let best = 0;
      for (let other = 1; other < CANDIDATES; other++) {
        if (rates[cells[first + other]] > rates[cells[first + best]]) best = other;
      }
      actual[label]++;
      for (const { threshold, right, predicted } of tallies) {
        const guess = rates[cells[first + best]] >= threshold ? best : NONE;
        predicted[guess]++;
        if (guess === label) right[guess]++;
      }
    });
  }
  return tallies.map(({ right, predicted }) => {
    const scores = actual.flatMap((count, label) =>
      count > 0 ? [(2 * right[label]) / (count + predicted[label])] : [],
    );
    return total(scores) / scores.length;
  });
}
