import { Observation } from "../../schemas/trajectories.ts";
import { brokenTurns, observedHash, readingLinks, wrongLicenceClass, wrongSource } from "./readings.ts";
import { BY_READING } from "./splits.ts";
import type { Table } from "./table.ts";
export const OBSERVATIONS: Table<"observations", Observation> = {
  name: "observations",
  schema: Observation,
  meaning: "The same trajectory, as an agent may see it",
  uses: ["Every field, up to the turn in question", "Later turns"],
  id: (row) => row.trajectory_id,
  tracedBy: ["trajectory_id", "user_id"],
  split: BY_READING,
  links: (row) => ({ ...readingLinks(row, row.events), user: row.user_id }),
  *references(row, place) {
    yield* brokenTurns(row, row.events, row.events.length, place);
    yield* wrongSource(row, place);
    const observed = place.ledger.trajectories.get(row.trajectory_id)?.observed;
    if (observed !== undefined && observed !== observedHash(row))
      yield `it differs from trajectory ${row.trajectory_id}`;
  },
  licences: wrongLicenceClass,
};
