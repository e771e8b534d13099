import { fetchRaw } from "../../core/io/download/fetch-raw.ts";
import { keys } from "../../core/io/store/layout.ts";
import { FetchInput, type FetchResult } from "../../schemas/fetch.ts";
import { defineTask, UNFINISHED } from "../task.ts";

export const handler = defineTask<FetchInput, FetchResult>({
  stage: "fetch",
  input: FetchInput,
  async run(input, { store, workspace, timeLeft }) {
    const bytes = await fetchRaw(store, input, timeLeft);
    if (bytes === undefined) return UNFINISHED;
    workspace.dependOn(keys.raw(input.sha256), bytes);
    return { bytes };
  },
});
