import { SingleTurn } from "../../schemas/single-turns.ts";
import { brokenTurns, readingLinks } from "./readings.ts";
import { BY_READING } from "./splits.ts";
import { fields, type Table } from "./table.ts";

export const SINGLE_TURNS: Table<"single_turns", SingleTurn> = {
  name: "single_turns",
  schema: SingleTurn,
  meaning: "An observed history that ends at the turn whose feedback is to be predicted",
  uses: [fields(["history", "chapter"]), fields(["observed_feedback"])],
  id: (row) => row.trajectory_id,
  tracedBy: [],
  split: BY_READING,
  links: (row) => readingLinks(row, row.history, [row.chapter.chapter_id]),
  *references(row, place) {
    yield* brokenTurns(row, row.history, row.turn, place);
    if (row.history.some(({ turn }) => turn >= row.turn)) yield `its history reaches turn ${row.turn}`;
  },
};
