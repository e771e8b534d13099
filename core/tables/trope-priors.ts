import { TropePrior } from "../../schemas/priors.ts";
import { mayShowText } from "./links.ts";
import { UNSPLIT } from "./splits.ts";
import type { Table } from "./table.ts";
export const TROPE_PRIORS: Table<"trope_priors", TropePrior> = {
  name: "trope_priors",
  schema: TropePrior,
  meaning: "A tag or genre, with its frequency, rating and leanings",
  id: (row) => `${row.kind} ${row.name}`,
  tracedBy: ["name"],
  split: UNSPLIT,
  links: (row) => ({ sources: row.source_ids }),
  *licences({ name, definition, source_ids }, { ledger }) {
    if (definition === "" || source_ids.some((id) => mayShowText(id, ledger))) return;
    yield `${name} has a definition, but none of its sources may publish text`;
  },
};
