import { Paused } from "../../core/sources/ingest/parts.ts";
import { splitFile } from "../../core/sources/ingest/split.ts";
import { SplitInput, type SplitResult } from "../../core/sources/parsed.ts";
import { defineTask, UNFINISHED } from "../task.ts";

/** Ample for inflating and storing one more part. */
const RESERVE_MS = 60_000;

export const handler = defineTask<SplitInput, SplitResult>({
  stage: "split",
  input: SplitInput,
  async run({ file }, { workspace, timeLeft }) {
    try {
      return await splitFile(file, workspace, { shouldPause: () => timeLeft() < RESERVE_MS });
    } catch (error) {
      if (error instanceof Paused) return UNFINISHED;
      throw error;
    }
  },
});
