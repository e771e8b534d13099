import { parsePart } from "../../sources/ingest/parse.ts";
import { ParseInput } from "../../sources/parsed.ts";
import { taskOf } from "../task.ts";
export const task = taskOf(ParseInput, (input, { workspace, key }) => parsePart(input, workspace, key));
