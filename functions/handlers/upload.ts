import { uploadTables } from "../../core/stages/upload/run.ts";
import { UploadInput, type UploadResult } from "../../schemas/release.ts";
import { defineTask } from "../task.ts";

export const handler = defineTask<UploadInput, UploadResult>({
  stage: "upload",
  input: UploadInput,
  cached: false,
  run: async (input, { store }) => ({ files: await uploadTables(store, input) }),
});
