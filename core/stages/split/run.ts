import { Paused } from "../../sources/ingest/parts.ts";
import { splitFile } from "../../sources/ingest/split.ts";
import { RawFile } from "../../sources/parsed.ts";
import { taskOf, UNFINISHED } from "../task.ts";

/** Ample for inflating and storing one more part. */
const RESERVE_MS = 60_000;

export const task = taskOf(RawFile, (file, { workspace, timeLeft }) =>
  splitFile(file, workspace, { shouldPause: () => timeLeft() < RESERVE_MS }).catch((error: unknown) => {
    if (error instanceof Paused) return UNFINISHED;
    throw error;
  }),
);
