// One log, as other tools and people write it.
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { readTable, writeProject } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { ALL, holding, jsonl, logSource, NOVELS, objectsIn, reading, START } from "../support/event-logs.ts";

const WORDS = 'She said "no", twice.\nA back\\slash.';
const DAY = 86_400_000;
// The first person's dates do not settle day and month.
const EVENTS = [...reading("a1", WORDS, {}, [1, 2], START - 13 * DAY), ...reading("b2", "Fine.")];

const iso = (time) => new Date(time).toISOString();
const propertiesOf = ({ entity_id, content, metadata }) => ({ entity_id, content, ...metadata });
const csv = (change, options) =>
  Papa.unparse(
    EVENTS.map((event) => ({ ...event, metadata: JSON.stringify(event.metadata), ...change(event) })),
    options,
  );
const american = (time) => new Date(time).toLocaleString("en-US", { timeZone: "UTC" });

/** The manual's own lines. */
const documented = (tool) =>
  parse(new RegExp(`\\| ${tool} \\| \`(.*?)\``).exec(readFileSync("docs/people.md", "utf8"))[1]);

const NOISE = Array.from({ length: 150 }, () => ({ type: "page", anonymousId: "d", timestamp: iso(START) }));

const FORMS = {
  clean: [jsonl(EVENTS)],
  segment: [
    jsonl([
      ...NOISE,
      ...EVENTS.map((e) => ({
        userId: e.user_id,
        event: e.event_type,
        timestamp: iso(e.timestamp),
        properties: propertiesOf(e),
      })),
      { userId: "a1", event: "Secret Screen", timestamp: iso(START) },
    ]),
    documented("Segment"),
  ],
  mixpanel: [
    jsonl(
      EVENTS.map((e) => ({
        event: e.event_type,
        properties: { time: e.timestamp / 1000, distinct_id: e.user_id, ...propertiesOf(e) },
      })),
    ),
    documented("Mixpanel"),
  ],
  amplitude: [
    jsonl(
      EVENTS.map((e) => ({
        user_id: e.user_id,
        event_type: e.event_type,
        event_time: `${iso(e.timestamp).slice(0, -1).replace("T", " ")}000`,
        event_properties: propertiesOf(e),
      })),
    ),
    documented("Amplitude"),
  ],
  posthog: [
    JSON.stringify({
      next: null,
      results: EVENTS.map((e) => ({
        distinct_id: e.user_id,
        event: e.event_type,
        timestamp: iso(e.timestamp),
        properties: JSON.stringify(propertiesOf(e)),
      })),
    }),
    documented("PostHog"),
  ],
  ga4: [
    jsonl(
      EVENTS.map((e) => ({
        user_id: e.user_id,
        event_name: e.event_type,
        event_timestamp: `${e.timestamp}000`,
        event_params: Object.entries(propertiesOf(e)).map(([key, value]) => ({
          key,
          value:
            typeof value === "number"
              ? { string_value: null, int_value: `${value}` }
              : { string_value: value },
        })),
      })),
    ),
    documented("GA4"),
  ],
  table: [
    Papa.unparse(
      EVENTS.map((e) => ({
        Reader: e.user_id,
        When: e.timestamp,
        What: e.event_type,
        Book: "a.txt",
        Ch: e.entity_id.at(-1),
        Stars: e.metadata.value,
        Text: e.content,
      })),
    ),
    {
      columns: {
        user_id: "Reader",
        timestamp: "When",
        event_type: "What",
        entity_id: "Book",
        chapter: "Ch",
        value: "Stars",
        content: "Text",
      },
    },
  ],
  mongo: [
    jsonl(
      EVENTS.map((e) => ({
        ...e,
        user_id: { $oid: e.user_id },
        timestamp: { $date: { $numberLong: `${e.timestamp}` } },
      })),
    ),
  ],
  mysql: [csv((e) => ({ content: e.content.replaceAll("\\", "\\\\") }), { escapeChar: "\\", quotes: true })],
  pandas: [
    csv(({ metadata: { value } }) => ({
      metadata: value ? `{'value': ${value}, 'note': "it's", 'over': None}` : "{}",
    })),
  ],
  american: [csv((e) => ({ timestamp: american(e.timestamp) }))],
  serial: [csv((e) => ({ timestamp: (e.timestamp / DAY + 25569).toFixed(6) }))],
};

it("gives the same readings in every layout, also after an erasure has written it again", async () => {
  const sources = Object.entries(FORMS).map(([id, [, settings]]) =>
    logSource({ id, consent: ALL, timezone: "UTC", ...settings }, `logs/${id}`),
  );
  const project = writeProject(
    { sources: [NOVELS, ...sources] },
    Object.fromEntries(Object.entries(FORMS).map(([id, [text]]) => [`logs/${id}`, text])),
  );
  const readingsIn = ({ release }, id) =>
    readTable(release, "human_observations")
      .filter(({ source_id }) => source_id === id)
      .map(({ events }) => JSON.stringify(events))
      .sort();
  const built = await project.build();
  const due = readingsIn(built, "clean");
  expect([due.length, due.join().includes(JSON.stringify(WORDS)), built.records_quarantined]).toEqual([
    2,
    true,
    0,
  ]);
  for (const id of Object.keys(FORMS)) expect(readingsIn(built, id), id).toEqual(due);
  expect(built.logs.find(({ source }) => source === "segment").others).toEqual({
    events: 151,
    signed_out: 150,
    by_type: { page: 150, "Secret Screen": 1 },
  });
  expect(
    holding(objectsIn(project.store), "Secret Screen").filter((key) => !key.startsWith("personal/")),
  ).toEqual([]);

  const erased = ["segment", "table", "american"];
  for (const id of erased) await cliJson(["forget", "b2", "--source", id, "--store", project.store]);
  const again = await project.build();
  for (const id of erased)
    expect(readingsIn(again, id), id).toEqual(due.filter((text) => !text.includes("Fine.")));
  expect(again.records_quarantined).toBe(0);
});

it("names the cause and the setting when it cannot read a log", async () => {
  const REFUSED = {
    segment: [
      FORMS.segment[0].replaceAll("userId", "uid"),
      /properties\.entity_id.*needs: user_id, event_type.*`columns`/s,
    ],
    amplitude: [FORMS.amplitude[0], /event_time.*needs: timestamp.*`columns`/s],
    table: [FORMS.table[0], /reader, when, what.*`columns`/s],
    dates: [FORMS.american[0].replaceAll("1/15/", "1/3/"), /`date_order: dmy`/],
    words: [
      jsonl(EVENTS.map((event) => ({ ...event, event_type: "Chapter Viewed" }))),
      /Chapter Viewed 17.*`event_types`/s,
    ],
    database: [`SQLite format 3\0${"\0".repeat(500)}`, /SQLite/],
  };
  const sources = Object.keys(REFUSED).map((id) => logSource({ id, timezone: "UTC" }, `logs/${id}`));
  const project = writeProject(
    { sources: [NOVELS, ...sources] },
    Object.fromEntries(Object.entries(REFUSED).map(([id, [text]]) => [`logs/${id}`, text])),
  );
  const { errors } = JSON.parse(
    (await cli(["build", project.manifest, "--store", project.store, "--json"])).stdout,
  );
  for (const [id, [, pattern]] of Object.entries(REFUSED)) {
    const { message, details, hint } = errors.find(({ source }) => source === id);
    expect([message, details, hint].join("\n"), id).toMatch(pattern);
  }
});
