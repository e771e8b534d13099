import { parsePart } from "../../core/sources/ingest/parse.ts";
import { ParseInput } from "../../core/sources/parsed.ts";
import { defineTask } from "../task.ts";

export const handler = defineTask({
  stage: "parse",
  input: ParseInput,
  run: (input, { workspace, key }) => parsePart(input, workspace, key),
});
