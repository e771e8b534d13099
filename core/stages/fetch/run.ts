import * as z from "zod";
import { Count, Sha256 } from "../../../schemas/common.ts";
import { fetchRaw } from "../../io/download/fetch-raw.ts";
import { keys } from "../../io/store/layout.ts";
import { taskOf, UNFINISHED } from "../task.ts";
export const FetchInput = z.object({
  sha256: Sha256,
  bytes: Count.optional(),
  /** Absent for a local file, which the operator puts in raw/ before the run starts. */
  url: z.string().optional(),
  /** URLs of the recorded-only sources. No request, first or redirected, may go to one. */
  forbidden: z.array(z.string()),
});
export type FetchInput = z.infer<typeof FetchInput>;

export const task = taskOf(FetchInput, async (input, { store, workspace, timeLeft }) => {
  const bytes = await fetchRaw(store, input, timeLeft);
  if (bytes === undefined) return UNFINISHED;
  workspace.dependOn({ key: keys.raw(input.sha256), sha256: input.sha256, bytes });
  return { bytes };
});
