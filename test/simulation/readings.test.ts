import { describe, expect, it } from "vitest";
import { blockingChecks } from "../../core/checks/quality/blocking.ts";
import { tastesIn } from "../../core/labels/rows/hidden.ts";
import { simulateReader } from "../../core/labels/rows/rows.ts";
import { novelsOf, simulationOf } from "../../core/readers/rules/simulation.ts";
import { library, readersOf, withParameters, worldWith } from "./library.ts";

function byReader(rows) {
  const readers = new Map();
  for (const row of rows)
    readers.set(row.trajectory.user_id, [...(readers.get(row.trajectory.user_id) ?? []), row]);
  return [...readers.values()];
}

describe("readers of three novels", () => {
  const fitted = worldWith({ novels: library(60, 6), novels_per_reader: 3 });
  // Many flip, and many leave before they would.
  const world = withParameters(fitted, { flip_share: 0.8, later_stay_logit: 1 });
  const rows = readersOf(world, 300);
  const readers = byReader(rows);

  it("read three works of one split, in the order of their ids, and pass the blocking checks", () => {
    expect(readers).toHaveLength(100);
    expect(new Set(rows.map(({ split }) => split)).size).toBe(3);
    for (const own of readers) {
      const ids = own.map(({ trajectory }) => trajectory.trajectory_id);
      expect(ids).toEqual([...new Set(ids)].sort());
      expect(new Set(own.map(({ trajectory }) => trajectory.novel_id)).size).toBe(3);
      expect(new Set(own.map(({ split }) => split)).size).toBe(1);
    }
    expect(rows.flatMap(blockingChecks(world))).toEqual([]);
  });

  it("keep their traits, and a flip if they read far enough to have it", () => {
    const outcomes = new Set();
    for (const [first, ...later] of readers.map((own) => own.map(({ trajectory }) => trajectory))) {
      const { taste, flip } = tastesIn(first);
      const flipped = flip && flip.turn <= first.events.length;
      outcomes.add(flipped);
      for (const next of later) {
        const due = taste.map((value, axis) => (flipped && axis === flip.axis ? -value : value) + 0);
        expect(tastesIn(next).taste.map((value) => value + 0)).toEqual(due);
        const speed = next.language === first.language ? {} : { reading_speed: expect.any(Number) };
        expect(next.hidden_reader_traits).toEqual({ ...first.hidden_reader_traits, flips: [], ...speed });
      }
    }
    expect(outcomes).toEqual(new Set([true, false, undefined]));
  });

  it("bring nothing that the last novel created, and have new luck", () => {
    const opening = ({ trajectory }) => trajectory.events[0];
    const ending = ({ trajectory }) => trajectory.events.at(-1).hidden_reader_state_after;
    expect(readers.some(([first]) => ending(first).created_tastes.length > 0)).toBe(true);
    expect(readers.some(([first]) => ending(first).expectations.length > 1)).toBe(true);
    for (const [, second] of readers) {
      const state = opening(second).hidden_reader_state_after;
      expect([state.created_tastes, state.expectations.slice(1)]).toEqual([[], []]);
      expect(opening(second).observed_feedback.explicit.prior_feedback_fulfilled).toBeNull();
    }
    const rates = (row) => opening(row).observed_feedback.explicit.rating !== null;
    expect(readers.filter(([a, b]) => rates(a) !== rates(b)).length).toBeGreaterThan(30);
  });

  it("give the same row wherever a shard starts", () => {
    for (const row of [1, 2, 149, 200]) expect(simulateReader(simulationOf(world), row)).toEqual(rows[row]);
  });

  it("begin as the reader of one novel does", () => {
    const single = readersOf({ ...world, novels_per_reader: undefined }, 20);
    const events = ({ trajectory }) => trajectory.events;
    expect(readers.slice(0, 20).map(([first]) => events(first))).toEqual(single.map(events));
  });

  it("make way for a new reader when the split has no unread work", () => {
    const few = { ...world, novels: world.novels.slice(0, 2), novels_per_reader: 5 };
    const rows = readersOf(few, 100);
    expect(byReader(rows).map(({ length }) => length)).toEqual(Array(20).fill([2, 2, 1]).flat());
    expect(rows.flatMap(blockingChecks(few))).toEqual([]);
  });

  it("weigh nothing in any novel if they were sought out", () => {
    const long = { ...fitted, novels: library(40, 24) };
    expect(novelsOf(long, "test").length).toBeGreaterThan(2);
    const simulation = simulationOf(long);
    const own = [357, 358, 359].map((row) => simulateReader(simulation, row));
    expect(own.map(({ split }) => split)).toEqual(["test", "test", "test"]);
    expect(own.map(({ examples }) => Math.max(...examples.map(({ weight }) => weight)))).toEqual([0, 0, 0]);
  });
});
