import { mergeSource } from "../../core/sources/ingest/merge.ts";
import { MergeInput } from "../../core/sources/parsed.ts";
import { defineTask } from "../task.ts";

export const handler = defineTask({
  stage: "merge",
  input: MergeInput,
  run: (input, { workspace }) => mergeSource(input, workspace),
});
