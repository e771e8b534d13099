import { StateUpdateExample } from "../../schemas/state-updates.ts";
import { brokenProbes, brokenTurns, readingLinks } from "./readings.ts";
import { BY_READING } from "./splits.ts";
import type { Table } from "./table.ts";
import { fields } from "./table.ts";

const ALL = Object.keys(StateUpdateExample.shape);

export const STATE_UPDATES: Table<"state_updates", StateUpdateExample> = {
  name: "state_updates",
  schema: StateUpdateExample,
  meaning: "An observed history, and the gold update that it supports",
  uses: [fields(["history", "agent_state_before"]), fields(ALL.slice(ALL.indexOf("agent_state_before") + 1))],
  id: (row) => row.example_id,
  tracedBy: ["example_id"],
  split: BY_READING,
  links: (row) => readingLinks(row, row.history),
  *references(row, place) {
    yield* brokenTurns(row, row.history, row.turn, place);
    yield* brokenProbes(row.novel_id, row.future_probes, place);
    if (row.history.some(({ turn }) => turn > row.turn)) yield `its history goes past turn ${row.turn}`;
  },
};
