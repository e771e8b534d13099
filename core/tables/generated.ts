// The tables of the `write` stage.

import { modelsIn } from "../../schemas/writing.ts";
import { DpoRow, KtoRow, PlanRow, SftRow, WrittenChapter } from "../../schemas/written-rows.ts";
import { mayShowText } from "./links.ts";
import { rowId } from "./row-id.ts";
import { BY_READING } from "./splits.ts";
import type { Table } from "./table.ts";

type Generated = Pick<PlanRow, "row_id" | "novel_id" | "user_id" | "model">;

/** The recorded answers that a row names, each with the text that it takes from it. */
type Answers = { request_sha256: string; text?: string }[];

const GENERATED: Omit<Table<string, Generated, Answers>, "name" | "schema" | "meaning"> = {
  id: (row) => row.row_id,
  tracedBy: ["row_id"],
  split: BY_READING,
  links: (row) => ({ novel: row.novel_id, user: row.user_id }),
  remember(answers, { ledger }) {
    for (const { request_sha256, text } of answers) ledger.answers?.set(request_sha256, text);
  },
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

export const PLANS: Table<"plans", PlanRow, Answers> = {
  ...GENERATED,
  name: "plans",
  schema: PlanRow,
  meaning: "A generated plan for one simulated reader's story, as it stood before a chapter",
  note: ({ request_sha256 }) => [{ request_sha256 }],
};

export const WRITTEN_CHAPTERS: Table<"written_chapters", WrittenChapter, Answers> = {
  ...GENERATED,
  name: "written_chapters",
  schema: WrittenChapter,
  meaning: "A generated chapter, its drafts, and a simulated reader's feedback",
  uses: [
    "`text` and `content_features`, and earlier turns' feedback",
    "`observed_feedback`, `free_comment`, `hidden_utility`",
  ],
  tracedBy: ["row_id", "request_sha256"],
  note: ({ text, request_sha256, candidates }) => [...candidates, { text, request_sha256 }],
};

export const SFT: Table<"sft", SftRow, Answers> = {
  ...GENERATED,
  name: "sft",
  schema: SftRow,
  meaning: "The generated draft that a simulated rater likes best, for TRL",
};

export const DPO: Table<"dpo", DpoRow, Answers> = {
  ...GENERATED,
  name: "dpo",
  schema: DpoRow,
  meaning: "Two generated drafts, of which a simulated rater prefers one, for TRL",
};

export const KTO: Table<"kto", KtoRow, Answers> = {
  ...GENERATED,
  name: "kto",
  schema: KtoRow,
  meaning: "A generated draft that a simulated rater likes or does not, for TRL",
};
