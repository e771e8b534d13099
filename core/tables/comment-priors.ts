import { CommentPrior } from "../../schemas/priors.ts";
import { UNSPLIT } from "./splits.ts";
import type { Table } from "./table.ts";

export const COMMENT_PRIORS: Table<"comment_priors", CommentPrior> = {
  name: "comment_priors",
  schema: CommentPrior,
  meaning: "Where and how often people comment on one site's novels",
  id: (row) => `${row.source_id} ${row.site}`,
  tracedBy: ["source_id"],
  split: UNSPLIT,
  links: (row) => ({ sources: [row.source_id] }),
};
