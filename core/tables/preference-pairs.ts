import { PreferencePair } from "../../schemas/preference-pairs.ts";
import { brokenTurns, readingLinks } from "./readings.ts";
import { BY_READING } from "./splits.ts";
import type { Table } from "./table.ts";
export const PREFERENCE_PAIRS: Table<"preference_pairs", PreferencePair> = {
  name: "preference_pairs",
  schema: PreferencePair,
  meaning: "An observed history, with a chosen and a rejected next chapter",
  uses: [
    "`history`, and the two chapters with their features, unlabelled and in a random order",
    "Which is `chosen` and which `rejected`, and `hidden_margin`",
  ],
  id: (row) => row.pair_id,
  tracedBy: ["pair_id"],
  split: BY_READING,
  links: (row) => readingLinks(row, row.history, [row.chosen, row.rejected]),
  references: (row, place) => brokenTurns(row, row.history, row.turn, place),
};
