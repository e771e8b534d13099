import { describe, expect, it } from "vitest";
import { entityFinder } from "../../core/labels/people/entities.ts";
import { readingsOf } from "../../core/labels/people/readings.ts";
import { examplesOf, observationOf } from "../../core/labels/people/rows.ts";
import { noCounts, sift } from "../../core/labels/people/sift.ts";
import { eventReader } from "../../core/sources/reader-events/event.ts";
import { eventIn, lineOf } from "../../core/sources/reader-events/lines.ts";
import { timeReader } from "../../core/sources/reader-events/time.ts";
import { HumanExample, HumanObservation } from "../../schemas/human-rows.ts";
import { library, worldWith } from "../simulation/library.ts";
import { ALL, START } from "../support/event-logs.ts";

const world = worldWith({ novels: library(2, 8) });

/** Each event is `[second, type, chapter, metadata, content]`. */
function rowsOf(events, { always_logged = [], retained_from = 0 } = {}) {
  const read = eventReader({});
  const placed = events.map(([second, event_type, chapter, metadata, content], line) => {
    const entity_id = typeof chapter === "number" ? `n0.txt#${chapter}` : chapter;
    const event = read({
      user_id: "u",
      timestamp: START + 1000 * second,
      event_type,
      entity_id,
      metadata,
      content,
    });
    return eventIn(lineOf(event, line).slice(0, -1), 0);
  });
  const sifter = {
    terms: { consent: ALL, retained_from },
    find: entityFinder(world.novels),
    counts: noCounts(),
  };
  const person = { user_id: "p", source_id: "app", always_logged, showsText: () => true };
  return readingsOf(sift(placed, sifter)).map((reading, n) =>
    HumanObservation.parse(observationOf(world, person, reading, n)),
  );
}

const turnsOf = (...args) =>
  rowsOf(...args)[0].events.map(({ chapter_index, observed_feedback: { explicit, implicit } }) => ({
    chapter_index,
    ...explicit,
    ...implicit,
  }));

describe("a person's events", () => {
  it("leave null what was not logged, unless the source says that silence means no", () => {
    const unlogged = {
      rating: null,
      like: null,
      favorite: null,
      fast_swipe: null,
      reread: null,
      scroll_depth: null,
    };
    expect(
      turnsOf([
        [0, "open", 1],
        [9, "open", 2],
        [20, "close", 2],
      ]),
    ).toMatchObject([
      { ...unlogged, dwell_time_sec: null, continue_next: true },
      { ...unlogged, dwell_time_sec: 11, continue_next: null },
    ]);
    expect(turnsOf([[0, "open", 1]], { always_logged: ["like"] })).toMatchObject([
      { like: false, favorite: null },
    ]);
  });

  it("add up the stays in a chapter, and take the last of what was said twice", () => {
    const events = [
      [0, "open", 1],
      [5, "like", 1],
      [10, "close", 1],
      [10, "open", 1],
      [11, "like", 1, { value: false }],
      [12, "rating", 1, { value: 2 }],
      [13, "rating", 1, { value: "4,0" }],
      [14, "scroll", 1, { value: "85%" }],
      [15, "scroll", 1, { value: 0.2 }],
      [17, "close", 1],
    ];
    expect(turnsOf(events)).toMatchObject([
      { dwell_time_sec: 17, like: false, rating: 4, scroll_depth: 0.85 },
    ]);
  });

  it("are told apart at one instant, in whatever order they come", () => {
    const events = [
      [0, "open", 3],
      [9, "rating", 3, { value: 5 }],
      [9, "close", 3],
      [9, "open", 1],
      [9, "skip", 1],
      [9, "close", 1],
      [9, "open", 2],
    ];
    const due = [
      { chapter_index: 3, rating: 5, dwell_time_sec: 9 },
      { chapter_index: 1, dwell_time_sec: 0 },
      { chapter_index: 2 },
    ];
    expect([turnsOf(events), turnsOf(events.toReversed())]).toMatchObject([due, due]);
  });

  it("never put later feedback into an earlier turn", () => {
    const early = [
      [0, "open", 1],
      [5, "close", 1],
      [6, "open", 2],
      [8, "rating", 2, { value: 1 }],
    ];
    const [before, after] = [early, [...early, [9, "rating", 1, { value: 5 }]]].map(
      (events) => rowsOf(events)[0],
    );
    expect(after.events.slice(0, 2)).toEqual(before.events);
    expect(after.events[2]).toMatchObject({
      chapter_index: 1,
      observed_feedback: { explicit: { rating: 5 } },
    });
    expect(
      [...examplesOf(world, after, world.novels[0])].map((row) => HumanExample.parse(row).history.length),
    ).toEqual([1, 2, 3]);
  });

  it("are not used in a pause or before their retention, though an old pause still holds", () => {
    const events = [
      [0, "open", 1],
      [1, "pause"],
      [2, "rating", 1, { value: 1 }],
      [3, "resume"],
      [4, "close", 1],
      [5, "open", 2],
    ];
    expect(turnsOf(events)).toMatchObject([{ rating: null, dwell_time_sec: null }, { chapter_index: 2 }]);
    expect(turnsOf(events, { retained_from: START + 2000 }).map(({ rating }) => rating)).toEqual([
      null,
      null,
    ]);
  });

  it("make a reading of each novel and agent, of at most 200 turns", () => {
    expect(
      rowsOf([
        [0, "open", 1],
        [1, "open", "N1.TXT#1"],
        [2, "open", "n0_ch02"],
        [3, "open", 3, { reading_id: "again" }],
      ]).map(({ events }) => events.length),
    ).toEqual([2, 1, 1]);
    expect(
      rowsOf([...Array(450).keys()].map((n) => [n, "open", 1 + (n % 8)])).map(({ events }) => events.length),
    ).toEqual([200, 200, 50]);
  });

  it("take tags and preferences from the menu, and one stated on signing up with the next turn", () => {
    const events = [
      [0, "state_preference", "", {}, "More Pacing Speed"],
      [1, "tag", 1, {}, "Pacing slow"],
      [2, "tag", 1, {}, "my cat's name"],
    ];
    expect(turnsOf(events)).toMatchObject([
      { tags: ["pacing_slow"], stated_preferences: [{ axis: "pacing_speed", direction: "more" }] },
    ]);
  });
});

describe("a timestamp", () => {
  const TIME = Date.UTC(2025, 0, 15, 3);
  it.each([
    TIME,
    TIME / 1000,
    `${TIME * 1000}`,
    `${TIME}000000`,
    "1,736,910,000,000",
    `${TIME / 1000}.0`,
    "2025-01-15T03:00:00.000Z",
    "2025-01-15 11:00:00",
    "2025/1/15 11:00",
    "15.01.2025 11:00",
    "2025-01-15 04:00:00+01",
    "2025-01-14T21:30:00-05:30",
    "2025-01-15 03:00:00 UTC",
    "20250115T110000",
    "15-Jan-2025 11:00",
    "January 15, 2025 11:00:00",
    "Wed, 15 Jan 2025 03:00:00 GMT",
  ])("is read from %s", (written) => {
    expect(timeReader("Asia/Shanghai")(written)).toBe(TIME);
  });

  it("follows a zone's change of clock", () => {
    const read = timeReader("Europe/Berlin");
    expect(read("2025-03-30 03:00:10") - read("2025-03-30 01:59:50")).toBe(20_000);
  });

  it.each([
    ["2025-01-15 11:00:00", "no time zone"],
    ["01/02/2025 11:00", "day or its month first"],
    ["2025-01-15", "no time of day"],
    ["1.73691E+12", "scientific notation"],
    [45672.125, "count of days"],
    [20250115030000, "no time since 1970"],
    ["2025-02-30T00:00Z", "neither"],
  ])("is refused as %s", (written, reason) => {
    expect(() => timeReader(undefined)(written)).toThrow(
      expect.objectContaining({ reason: expect.stringContaining(reason) }),
    );
  });
});
