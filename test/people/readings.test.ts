import fc from "fast-check";
import { Settings } from "luxon";
import { describe, expect, it, onTestFinished } from "vitest";
import { fieldReader } from "../../core/io/formats/fields.ts";
import { entityFinder } from "../../core/labels/people/entities.ts";
import { readingsOf } from "../../core/labels/people/readings.ts";
import { examplesOf, observationOf } from "../../core/labels/people/rows.ts";
import { sift } from "../../core/labels/people/sift.ts";
import { recordReader } from "../../core/sources/reader-events/columns.ts";
import { eventReader } from "../../core/sources/reader-events/event.ts";
import { surveyLog } from "../../core/sources/reader-events/layout.ts";
import { eventIn, LineWriter, lineOf } from "../../core/sources/reader-events/lines.ts";
import { timeReader } from "../../core/sources/reader-events/time.ts";
import { HumanExample, HumanObservation } from "../../schemas/human-rows.ts";
import { EventType, noCounts, Permission } from "../../schemas/personal.ts";
import { library, worldWith } from "../simulation/library.ts";
import { ALL, START } from "../support/event-logs.ts";

const world = worldWith({ novels: library(2, 8) });

/** Each event is `[second, type, chapter, metadata, content]`. A `second` that is no number is the timestamp itself. */
function readingsIn(events, { always_logged = [], retained_from = 0, ...settings } = {}) {
  const [recordOf, read] = [recordReader(settings), eventReader(settings)];
  const placed = events.map(([second, event_type, chapter, metadata, content], line) => {
    const entity_id = typeof chapter === "number" ? `n0.txt#${chapter}` : chapter;
    const timestamp = typeof second === "number" ? START + 1000 * second : second;
    const event = read(recordOf({ user_id: "u", timestamp, event_type, entity_id, metadata, content }));
    return eventIn(lineOf(event, line).slice(0, -1), 0);
  });
  const sifter = {
    terms: { consent: ALL, retained_from },
    find: entityFinder(world.novels),
    counts: noCounts(),
  };
  const person = { user_id: "p", source_id: "app", always_logged, showsText: () => true };
  return readingsOf(sift(placed, sifter).filter(({ may_release }) => may_release)).map((reading, n) => {
    const row = HumanObservation.parse(observationOf(world, person, reading, n));
    return {
      row,
      examples: () => [...examplesOf(world, person, reading, row)].map((one) => HumanExample.parse(one)),
    };
  });
}

const rowsOf = (...args) => readingsIn(...args).map(({ row }) => row);

const turnsOf = (...args) =>
  (rowsOf(...args)[0]?.events ?? []).map(({ chapter_index, observed_feedback: { explicit, implicit } }) => ({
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
      { chapter_index: 1, dwell_time_sec: null },
      { chapter_index: 2 },
    ];
    expect([turnsOf(events), turnsOf(events.toReversed())]).toMatchObject([due, due]);
  });

  it("belong to their chapter's latest turn, and gold sees none before it was given", () => {
    const early = [
      [0, "open", 1],
      [5, "close", 1],
      [6, "open", 2],
      [8, "rating", 2, { value: 1 }],
      [20, "open", 3],
    ];
    const late = [
      [9, "rating", 1, { value: 5 }],
      [25, "state_preference", 1, {}, "more tension"],
    ];
    const [[before], [after]] = [readingsIn(early), readingsIn([...early, ...late])];
    const ratings = (events) => events.map(({ observed_feedback }) => observed_feedback.explicit.rating);
    expect(ratings(after.row.events)).toEqual([5, 1, null]);
    const [first, second, third] = after.examples();
    const { example_id, trajectory_id, ...unaware } = before.examples()[0];
    expect(first).toMatchObject(unaware);
    expect([ratings(first.history), ratings(second.history)]).toEqual([[null], [5, 1]]);
    expect([second, third].map((example) => JSON.stringify(example).includes('"axis":"tension"'))).toEqual([
      false,
      true,
    ]);
  });

  it("make the same turns when any but an open is a few seconds late", () => {
    const kinds = [
      ["like"],
      ["rating", { value: 4 }],
      ["scroll", { value: 0.5 }],
      ["comment", {}, "Good."],
      ["close"],
    ];
    const turn = fc.record({
      chapter: fc.integer({ min: 1, max: 4 }),
      events: fc.subarray(kinds),
      delays: fc.array(fc.nat(5000), { minLength: 5, maxLength: 5 }),
    });
    const property = fc.property(fc.array(turn, { minLength: 1, maxLength: 8 }), (all) => {
      const turns = all.filter(({ chapter }, at) => chapter !== all[at - 1]?.chapter);
      const [prompt, late] = [0, 1].map((share) =>
        turnsOf(
          turns.flatMap(({ chapter, events, delays }, at) => [
            [60 * at, "open", chapter],
            ...events.map(([type, ...rest], n) => [
              60 * at + 59.95 + (share * delays[n]) / 1000,
              type,
              chapter,
              ...rest,
            ]),
          ]),
        ),
      );
      expect(prompt.map(({ chapter_index }) => chapter_index)).toEqual(turns.map(({ chapter }) => chapter));
      const rough = ({ dwell_time_sec, ...rest }) => ({
        ...rest,
        dwell: dwell_time_sec && Math.round(dwell_time_sec / 60),
      });
      expect(late.map(rough)).toEqual(prompt.map(rough));
    });
    fc.assert(property, { seed: 23, numRuns: 200 });
  });

  it.each([
    [
      "a reload",
      [
        [0, "open"],
        [2160, "open"],
        [3000, "close"],
      ],
      3000,
    ],
    [
      "a reload whose close is late",
      [
        [0, "open"],
        [10, "open"],
        [11, "close"],
        [50, "close"],
      ],
      50,
    ],
    [
      "a tab left open",
      [
        [0, "open"],
        [63 * 3600, "close"],
      ],
      null,
    ],
    [
      "a stay that was never closed",
      [
        [0, "open"],
        [10, "close"],
        [20, "open"],
      ],
      null,
    ],
    [
      "a return in another session",
      [
        [0, "open", { session_id: "a" }],
        [7200, "open", { session_id: "b" }],
        [7300, "close"],
      ],
      null,
    ],
    [
      "times without seconds",
      [
        ["2025-01-15 05:00Z", "open"],
        ["2025-01-15 05:01Z", "close"],
      ],
      null,
    ],
  ])("give the dwell of %s", (_, events, dwell_time_sec) => {
    expect(turnsOf(events.map(([time, type, metadata]) => [time, type, 1, metadata]))).toMatchObject([
      { dwell_time_sec },
    ]);
  });

  it("join a reading though they lack its agent or its id", () => {
    const ids = { agent_id: "a", reading_id: "r" };
    const events = [
      [0, "open", 1, ids],
      [1, "rating", 1, { value: 2 }],
      [1.5, "open", 1],
      [2, "open", 2, ids],
      [3, "like", 1],
    ];
    expect(rowsOf(events)).toHaveLength(1);
    expect(turnsOf(events)).toMatchObject([{ rating: 2, like: true }, { rating: null }]);
  });

  it.each([
    [undefined, []],
    ["soon", []],
    ["0", []],
    ["2025-01-17", [1, 5]],
    ["2025-01-17 12:00:00", [1, 5]],
    ["2025-01-17 12:00:00Z", [1, 2, 4, 5]],
  ])("are paused as widely as the time %s may mean", (time, chapters) => {
    const events = [
      ["2025-01-15T00:00:00Z", "open", 1],
      ["2025-01-17T01:00:00Z", "open", 2],
      [time, "pause", "", "not an object"],
      ["2025-01-17T13:00:00Z", "open", 3],
      ["2025-01-17T14:00:00Z", "resume"],
      ["2025-01-17T15:00:00Z", "open", 4],
      ["2025-01-19T00:00:00Z", "resume"],
      ["2025-01-20T00:00:00Z", "open", 5],
    ];
    expect(turnsOf(events).map(({ chapter_index }) => chapter_index)).toEqual(chapters);
  });

  it("are withheld if either copy of one says no", () => {
    const twice = [true, false].map((may_release) => [1, "rating", 1, { value: 2, may_release }]);
    for (const copies of [twice, twice.toReversed()])
      expect(turnsOf([[0, "open", 1], ...copies])).toMatchObject([{ rating: null }]);
  });

  it("lose the comments that they deleted, and no others", () => {
    const said = [1, 2].flatMap((n) => [
      [10 * n, "open", n],
      [10 * n + 1, "comment", n, {}, `on ${n}`],
    ]);
    const left = (entity) =>
      turnsOf([...said, [30, "delete", entity]], { event_types: { delete: "delete_comments" } }).map(
        ({ comment }) => comment,
      );
    expect([left(1), left("comment-7")]).toEqual([
      [null, "on 2"],
      [null, null],
    ]);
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
    expect(turnsOf(events, { retained_from: START + 2000 })).toMatchObject([
      { chapter_index: 2, rating: null },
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
    202501151100,
    "20250115110000",
    45672.458333,
    "45672,458333",
    "1/15/2025 11:00 AM",
    "15/01/25 11:00",
    "15-Jan-25 11:00",
    "2025/1/15 上午11:00",
    "15/Jan/2025:03:00:00 +0000",
    "January 14, 2025 at 10:00:00\u202fPM UTC-5",
    "Wed Jan 15 2025 04:00:00 GMT+0100 (Central European Standard Time)",
    "Tue, 14 Jan 2025 22:00:00 EST",
    "250115110000",
    "2025-01-14 19:00:00 PST",
    "2025-01-14 22:00:00 America/New_York",
    "Wed Jan 15 03:00:00 UTC 2025",
    "15-JAN-25 11.00.00.000000 AM",
    "/Date(1736910000000)/",
    "15-Jan-2025 11:00",
    "January 15, 2025 11:00:00",
    "Wed, 15 Jan 2025 03:00:00 GMT",
  ])("is read from %s", (written) => {
    expect(timeReader("Asia/Shanghai")(written).time).toBe(TIME);
  });

  it("follows a zone's change of clock", () => {
    const read = timeReader("Europe/Berlin");
    expect(read("2025-03-30 03:00:10").time - read("2025-03-30 01:59:50").time).toBe(20_000);
  });

  it.each([0, 6])("takes the first of an hour that a zone has twice, in a build in month %i", (month) => {
    const { now } = Settings;
    onTestFinished(() => void Object.assign(Settings, { now }));
    Settings.now = () => Date.UTC(2026, month);
    Settings.resetCaches();
    expect(timeReader("Europe/Berlin")("2025-10-26 02:30:00").time).toBe(Date.UTC(2025, 9, 26, 0, 30));
  });

  it.each(["2025-01-15", "15-Jan-25", 45672, 20250115])("is a whole day as %s", (written) => {
    expect(timeReader("UTC")(written)).toEqual({ time: START, grain: 86_400_000 });
  });

  it("needs an order where day and month may be either", () => {
    const read = timeReader("UTC");
    expect(() => read("01/02/2025 11:00")).toThrow("day or the month first");
    expect(
      ["dmy", "mdy"].map((order) => new Date(read("01/02/2025 3:04 PM", order).time).toISOString()),
    ).toEqual(["2025-02-01T15:04:00.000Z", "2025-01-02T15:04:00.000Z"]);
  });

  it.each([
    ["2025-01-15 11:00:00", "no time zone"],
    ["1.73691E+12", "scientific notation"],
    [45672.125, "no time zone"],
    [20251315030000, "no time since 1970"],
    ["2025-02-30T00:00Z", "neither"],
  ])("is refused as %s", (written, reason) => {
    expect(() => timeReader(undefined)(written)).toThrow(
      expect.objectContaining({ reason: expect.stringContaining(reason) }),
    );
  });
});

describe("a permission", () => {
  const consentIn = (more, settings = {}, isCsv = false) =>
    recordReader(settings, isCsv)({ user_id: "u", ...more }).consent.may_release;

  it.each([
    { may_release: "none" },
    { may_release: null },
    { may_release: "" },
    { metadata: { may_release: "maybe" } },
    { metadata: { may_release: { granted: true } } },
    { metadata: { consent: { may_release: false } } },
    { metadata: { consent: false } },
    { consent: "denied" },
    { consent: null },
    { consent: "" },
    { consent: "\\N" },
    { metadata: { consent: { granted: null } } },
    { consent: { granted: false } },
    { consents: [{ purpose: "may_release", granted: false }] },
    { event_properties: { mayRelease: 0 } },
    { event_properties: '{"may_release": false}' },
    { event_properties: "{'consent': {'may_release': False}}" },
    { event_properties: '{"may_release": fal' },
    { event_properties: '{"may_release": false, "may_release": true}' },
    { properties_may_release: "FALSE" },
    { event_params: [{ key: "may_release", value: { string_value: "false", int_value: null } }] },
    { context: { traits: [{ may_release: false }] } },
    { may_release: true, metadata: { may_release: false } },
    { metadata: { may_release: true }, user_may_release: "no" },
  ])("is refused by %j", (fields) => expect(consentIn(fields)).toBe(false));

  const fieldsOf = fieldReader({ syntax: "json_lines" });

  it.each([
    '{"may_release":false,"may_release":true}',
    '{"mayRelease" : false, "may_release" : true}',
    '{"metadata":{"consent":false},"metadata":{}}',
    '{"params":[{"key":"may_release","value":false,"value":true}]}',
    '{"sharing":{"allowed":0},"sharing":{"allowed":1}}',
  ])("is refused by %s, also once an erasure has written it again", (line) => {
    const settings = { columns: { may_release: "sharing.allowed" } };
    const fields = fieldsOf(line);
    expect([fields, fieldsOf(JSON.stringify(fields))].map((one) => consentIn(one, settings))).toEqual([
      false,
      false,
    ]);
  });

  it("is not refused by a key that repeats where nothing speaks of one, or by what only looks like a repeat", () => {
    const lines = [
      '{"level":"info","level":"info"}',
      JSON.stringify({ may_release: true, content: 'a "may_release": b :', list: [{ id: 1 }, { id: 2 }] }),
    ];
    expect(lines.map((line) => consentIn(fieldsOf(line)))).toEqual([undefined, true]);
  });

  it("is given by a clear yes alone, and never by what a person typed", () => {
    expect([
      consentIn({ properties: { consent: { may_release: "Yes" } } }),
      consentIn({ opt: { in: 1 } }, { columns: { may_release: "opt.in" } }),
      consentIn({ asked_may_release: true }),
      consentIn({ content: '{"may_release": true}' }),
      consentIn({ may_release_text: true }),
      consentIn({ may_release: "", consent: "" }, {}, true),
    ]).toEqual([true, true, undefined, undefined, undefined, undefined]);
  });
});

it("reads an event back from its line, whatever its script and the size of its numbers", () => {
  const name = fc.string({ unit: "grapheme", maxLength: 300 }).filter((text) => !/\p{Cc}/u.test(text));
  const maybe = (value) => fc.option(value, { nil: undefined });
  const events = fc.record(
    {
      ...{ user: name, entity: name, agent: name, session: name },
      time: fc.integer({ min: 0, max: 1e14 }),
      grain: fc.constantFrom(1, 60_000, Number.MAX_SAFE_INTEGER),
      type: fc.constantFrom(...EventType.options),
      value: maybe(fc.double({ min: 0, max: 5, noNaN: true })),
      ...Object.fromEntries(Permission.options.map((permission) => [permission, maybe(fc.boolean())])),
      details: maybe(fc.record({ content: fc.string({ unit: "binary" }) }, { noNullPrototype: true })),
    },
    { noNullPrototype: true },
  );
  const property = fc.property(fc.array(fc.tuple(events, fc.nat())), (all) => {
    const writer = new LineWriter();
    for (const [event, line] of all) writer.add(event, line);
    const lines = writer.bytes.toString().split("\n").slice(0, -1);
    expect(lines.map((text) => eventIn(text, 0))).toMatchObject(
      all.map(([event, line]) => ({ ...event, line })),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

describe("a request", () => {
  const typeOf = (fields) =>
    eventReader({})(recordReader({})({ user_id: "u", event_type: "delete", ...fields })).type;

  it.each([
    { metadata: { object_type: "comment", object_id: 7 } },
    { metadata: { bookmark_id: "b7" } },
    { metadata: { target: "highlight" } },
    { metadata: { value: false } },
    { content: "my words" },
    { user_id: undefined },
    { user_id: "anonymous" },
    { user_id: "1.2E+15" },
    { user_id: null, event_type: "pause" },
    { user_id: "", event_type: "delete_comments" },
    { event_type: "Consent Revoked" },
    { event_type: "consent_updated", may_release: false },
  ])("stops the build as %j", (fields) => expect(() => typeOf(fields)).toThrow("nothing was erased"));

  it.each([
    { metadata: { session_id: 1, $device_id: 2, reason: "bored", scope: "account" } },
    { entity_id: "u" },
    { event_type: undefined, type: "delete" },
    { user_id: null, metadata: { user_id: "u" } },
    { event_type: "delete_person", entity_id: "n0.txt#1" },
  ])("erases the person as %j", (fields) => expect(typeOf(fields)).toBe("delete"));
});

it.each([
  [["01/02/2025", "13/02/2025"], "dmy"],
  [["1/2/25", "1/13/25"], "mdy"],
  [["25/01/31", "25/02/01"], "ymd"],
  [["25/01/25", "26/01/25"], "dmy"],
  [["01/02/2025", "02/02/2025"], undefined],
])("the dates %j settle the order %s", async (dates, date_order) => {
  const records = dates.flatMap((date) =>
    Array(150).fill({ user_id: "u", event_type: "open", timestamp: `${date} 10:00` }),
  );
  expect(await surveyLog(records, {})).toEqual({ lacks: [], date_order });
});
