import { expect, it } from "vitest";
import { shortOrLong } from "../support/sweeps.ts";
import { playHistory } from "./history.ts";

it.each(shortOrLong([1], [1, 2, 3, 4, 5]))(
  "leaves out those who left, and only them, after every step of history %i",
  { timeout: 600_000 },
  async (seed) => {
    const { releases, left } = await playHistory(seed, shortOrLong(1, 2));
    expect(Math.min(releases, left)).toBeGreaterThan(0);
  },
);
