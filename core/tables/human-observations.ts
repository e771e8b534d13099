import { HumanObservation } from "../../schemas/human-rows.ts";
import { fingerprint } from "../id-table.ts";
import type { HumanReadingField } from "./ledger.ts";
import { brokenTurns, humanLinks, wordsPastTheGate, wrongLicenceClass, wrongSource } from "./readings.ts";
import { BY_PERSON } from "./splits.ts";
import type { Table } from "./table.ts";

type Note = { id: string; reading: Record<HumanReadingField, number> };

export const HUMAN_OBSERVATIONS: Table<"human_observations", HumanObservation, Note> = {
  name: "human_observations",
  schema: HumanObservation,
  meaning: "A real person's reading of one novel, from an event log",
  uses: ["Every field, up to the turn in question, if `may_train` is true", "Later turns"],
  id: (row) => row.trajectory_id,
  tracedBy: ["trajectory_id", "user_id"],
  split: BY_PERSON,
  links: (row) => humanLinks(row, row.events),
  note: ({ trajectory_id, novel_id, user_id, events, may_train }) => ({
    id: trajectory_id,
    reading: {
      novel: fingerprint(novel_id),
      user: fingerprint(user_id),
      turns: events.length,
      mayTrain: Number(may_train),
    },
  }),
  remember: ({ id, reading }, { ledger }) => void ledger.humanReadings.add(id, reading),
  *references(row, place) {
    yield* brokenTurns(row, row.events, row.events.length, place);
    yield* wrongSource(row, place);
  },
  *licences(row, place) {
    yield* wrongLicenceClass(row, place);
    yield* wordsPastTheGate(row.source_id, row.events, place);
  },
};
