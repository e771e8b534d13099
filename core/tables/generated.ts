// The tables of the `write` stage.

import { modelsIn } from "../../schemas/writing.ts";
import { DpoRow, KtoRow, PlanRow, SftRow, WrittenChapter } from "../../schemas/written-rows.ts";
import { mayShowText } from "./links.ts";
import { rowId } from "./row-id.ts";
import { BY_READING } from "./splits.ts";
import type { Table } from "./table.ts";

type Generated = Pick<PlanRow, "row_id" | "novel_id" | "user_id" | "model">;

const GENERATED: Omit<Table<string, Generated>, "name" | "schema" | "meaning"> = {
  id: (row) => row.row_id,
  tracedBy: ["row_id"],
  split: BY_READING,
  links: (row) => ({ novel: row.novel_id, user: row.user_id }),
  *references(row) {
    if (row.row_id !== rowId(row)) yield `${row.row_id} is not the hash of its row`;
  },
  *licences({ novel_id, model }, { ledger }) {
    const source = ledger.novels.get(novel_id)?.row.source_ref.source_id;
    if (source !== undefined && !mayShowText(source, ledger))
      yield `it goes on from text that ${source} may not publish`;
    if (
      !modelsIn(ledger.manifest.parameters).some(
        ({ name, role, license }) => name === model && role === "model" && license.publish === "text",
      )
    )
      yield `the manifest does not allow the text of ${model} to be published`;
  },
};

export const PLANS: Table<"plans", PlanRow> = {
  ...GENERATED,
  name: "plans",
  schema: PlanRow,
  meaning: "A generated plan for one simulated reader's story, as it stood before a chapter",
  remember: ({ request_sha256 }, { ledger }) => void ledger.answers?.set(request_sha256, undefined),
};

export const WRITTEN_CHAPTERS: Table<"written_chapters", WrittenChapter> = {
  ...GENERATED,
  name: "written_chapters",
  schema: WrittenChapter,
  meaning: "A generated chapter, its drafts, and a simulated reader's feedback",
  uses: [
    "`text` and `content_features`, and earlier turns' feedback",
    "`observed_feedback`, `free_comment`, `hidden_utility`",
  ],
  tracedBy: ["row_id", "request_sha256"],
  remember({ text, request_sha256, candidates }, { ledger }) {
    for (const draft of [...candidates, { text, request_sha256 }])
      ledger.answers?.set(draft.request_sha256, draft.text);
  },
};

export const SFT: Table<"sft", SftRow> = {
  ...GENERATED,
  name: "sft",
  schema: SftRow,
  meaning: "The generated draft that a simulated rater likes best, for TRL",
};

export const DPO: Table<"dpo", DpoRow> = {
  ...GENERATED,
  name: "dpo",
  schema: DpoRow,
  meaning: "Two generated drafts, of which a simulated rater prefers one, for TRL",
};

export const KTO: Table<"kto", KtoRow> = {
  ...GENERATED,
  name: "kto",
  schema: KtoRow,
  meaning: "A generated draft that a simulated rater likes or does not, for TRL",
};
