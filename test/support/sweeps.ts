// A slow test has a short form, which CI runs, and a long one, which `npm run test:sweeps` runs.
// That command takes every test file that imports this one.

/** For a test that has only a long form: `it.runIf(SWEEP)(...)`. */
export const SWEEP = process.env.SWEEP === "1";

/** The cases or the size of this run: `shortOrLong(["seal"], STAGE_NAMES)`, `shortOrLong(3, 100)`. */
export function shortOrLong(short, long) {
  return SWEEP ? long : short;
}
