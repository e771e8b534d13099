import { RatingPrior } from "../../schemas/priors.ts";
import { UNSPLIT } from "./splits.ts";
import type { Table } from "./table.ts";
export const RATING_PRIORS: Table<"rating_priors", RatingPrior> = {
  name: "rating_priors",
  schema: RatingPrior,
  meaning: "Totals over one source's ratings, reviews and shelves",
  id: (row) => `${row.source_id} ${row.id_set}`,
  tracedBy: ["source_id"],
  split: UNSPLIT,
  links: (row) => ({ sources: [row.source_id] }),
};
