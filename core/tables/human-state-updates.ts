import { HumanExample } from "../../schemas/human-rows.ts";
import { fingerprint } from "../id-table.ts";
import { HUMAN_OBSERVATIONS } from "./human-observations.ts";
import { hasSeenAll } from "./ledger.ts";
import { brokenLinks } from "./links.ts";
import { brokenTurns, humanLinks, wordsPastTheGate } from "./readings.ts";
import { BY_PERSON } from "./splits.ts";
import { fields, type Table } from "./table.ts";

const ALL = Object.keys(HumanExample.shape);

export const HUMAN_STATE_UPDATES: Table<"human_state_updates", HumanExample> = {
  name: "human_state_updates",
  schema: HumanExample,
  meaning: "A real person's history, and the gold update that it supports",
  uses: [
    fields(["history", "agent_state_before"]),
    fields(ALL.slice(ALL.indexOf("agent_state_before") + 1, ALL.indexOf("weight"))),
  ],
  id: (row) => row.example_id,
  tracedBy: ["example_id"],
  split: BY_PERSON,
  links: (row) => humanLinks(row, row.history),
  *references(row, place) {
    const { trajectory_id: id, novel_id: novel } = row;
    yield* brokenTurns(row, row.history, row.turn, place);
    yield* brokenLinks({ novel, chapters: Object.values(row.future_probes).flat(), anySplit: true }, place);
    if (row.history.some(({ turn }) => turn > row.turn)) yield `its history goes past turn ${row.turn}`;
    const reading = place.ledger.humanReadings.get(id);
    if (!reading && hasSeenAll(place.ledger, HUMAN_OBSERVATIONS.name, place.split))
      yield `${id} is not in ${HUMAN_OBSERVATIONS.name}`;
    if (
      reading &&
      (reading.novel !== fingerprint(novel) ||
        reading.user !== fingerprint(row.user_id) ||
        reading.turns < row.turn)
    )
      yield `it is no turn of ${id}`;
  },
  *licences({ trajectory_id, source_id, history }, place) {
    if (place.ledger.humanReadings.get(trajectory_id)?.mayTrain === 0)
      yield `nothing may be learned from ${trajectory_id}`;
    yield* wordsPastTheGate(source_id, history, place);
  },
};
