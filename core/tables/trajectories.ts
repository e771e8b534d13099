import type * as z from "zod";
import { Split } from "../../schemas/common.ts";
import { ObservedEvent } from "../../schemas/feedback.ts";
import { Observation, Trajectory, TrajectoryEvent } from "../../schemas/trajectories.ts";
import { fingerprint } from "../id-table.ts";
import { splitOf } from "../readers/splits.ts";
import type { ReadingField } from "./ledger.ts";
import {
  brokenProbes,
  brokenTurns,
  observedHash,
  readingLinks,
  wrongLicenceClass,
  wrongSource,
} from "./readings.ts";
import { BY_READING } from "./splits.ts";
import type { Table } from "./table.ts";
import { fields } from "./table.ts";

type Note = { id: string; user: string; reading: Record<ReadingField, number> };

export const TRAJECTORIES: Table<"trajectories", Trajectory, Note> = {
  name: "trajectories",
  schema: Trajectory,
  meaning: "One reader on one novel, with hidden state and gold",
  uses: [
    "Use `observations` instead",
    fields([...onlyIn(Trajectory, Observation), ...onlyIn(TrajectoryEvent, ObservedEvent, "events[].")]),
  ],
  id: (row) => row.trajectory_id,
  tracedBy: ["trajectory_id", "user_id"],
  split: BY_READING,
  links: (row) => ({ ...readingLinks(row, row.events), user: row.user_id }),
  note: (row) => ({
    id: row.trajectory_id,
    user: row.user_id,
    reading: {
      novel: fingerprint(row.novel_id),
      readerSplit: Split.options.indexOf(splitOf(row.user_id)),
      turns: row.events.length,
      observed: observedHash(row),
    },
  }),
  remember({ id, user, reading }, { ledger, split }) {
    if (ledger.manifest.parameters.simulation.novels_per_reader)
      ledger.readers.add(user, { split: Split.options.indexOf(split) });
    ledger.trajectories.add(id, reading);
  },
  *references(row, place) {
    yield* brokenTurns(row, row.events, row.events.length, place);
    yield* wrongSource(row, place);
    for (const event of row.events) yield* brokenProbes(row.novel_id, event.future_probes, place);
  },
  licences: wrongLicenceClass,
};

function onlyIn(schema: z.ZodObject, other: z.ZodObject, prefix = ""): string[] {
  return Object.keys(schema.shape).flatMap((name) => (name in other.shape ? [] : prefix + name));
}
