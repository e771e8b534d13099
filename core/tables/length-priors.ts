import { LengthPrior } from "../../schemas/priors.ts";
import { UNSPLIT } from "./splits.ts";
import type { Table } from "./table.ts";

export const LENGTH_PRIORS: Table<"length_priors", LengthPrior> = {
  name: "length_priors",
  schema: LengthPrior,
  meaning: "How long one source's works in one language are, and how many were finished",
  id: (row) => `${row.source_id} ${row.language}`,
  tracedBy: ["source_id"],
  split: UNSPLIT,
  links: (row) => ({ sources: [row.source_id] }),
};
