import { expect, it } from "vitest";
import { readRecords } from "../../core/io/formats/records.ts";
import { eventReader } from "../../core/sources/reader-events/event.ts";
import { usualLines } from "../../core/sources/reader-events/usual-lines.ts";

const USUAL = {
  user_id: "u_17",
  agent_id: "writer-a",
  timestamp: 1736910000000,
  event_type: "rating",
  entity_id: "a.txt#3",
  content: "",
  metadata: { session_id: "s_1", value: 4, may_train: true },
};

const CHANGES = [
  ...["17.0", "total", "null", " u ", "é", 'a"b', 17].map((user_id) => ({ user_id })),
  ...["2025-01-15T03:00:00Z", "15/01/2025", 1736910000, 0, 1e25].map((timestamp) => ({ timestamp })),
  ...["Open", "comment", "like", "scroll", "dance"].map((event_type) => ({ event_type })),
  ...[{}, { value: 0 }, { value: 4.5 }, { value: "4" }, { value: 5, may_release: false }].map((metadata) => ({
    metadata,
  })),
  { event_type: "like", metadata: { value: 0, may_release_text: true } },
  { event_type: "comment", content: "Hello" },
  { agent_id: "none" },
  { entity_id: "" },
];

it.each([USUAL, (({ agent_id, content, ...rest }) => rest)(USUAL)])(
  "reads lines as the general path does: %#",
  (usual) => {
    const lines = [{}, {}, ...CHANGES].map((change) => JSON.stringify({ ...usual, ...change }));
    const bytes = Buffer.from(`${[...lines, lines[0].replace("true}", "true,}")].join("\n")}\n`);
    function read(fast) {
      const [eventOf, events, counts] = [eventReader({}), [], { slow: 0 }];
      const take = (event, line) => events.push({ ...event, line });
      function add(fields, where) {
        counts.slow++;
        take(eventOf(fields), where().line);
      }
      const sink = { add, lines: fast ? usualLines(eventOf, take) : undefined };
      const [{ refused }] = readRecords({ bytes, at: { line: 1, byte: 0 } }, { syntax: "json_lines" }, sink);
      return { events, refused, ...counts };
    }
    const [fast, general] = [read(true), read(false)];
    expect([fast.events, fast.refused]).toEqual([general.events, general.refused]);
    expect(fast.slow).toBeLessThan(general.slow - 5);
  },
);
