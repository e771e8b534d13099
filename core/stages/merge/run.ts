import { mergeSource } from "../../sources/ingest/merge.ts";
import { MergeInput } from "../../sources/parsed.ts";
import { taskOf } from "../task.ts";
export const task = taskOf(MergeInput, (input, { workspace }) => mergeSource(input, workspace));
