import { seal } from "../../core/stages/seal/run.ts";
import { SealInput } from "../../schemas/release.ts";
import { defineTask } from "../task.ts";

export const handler = defineTask({
  stage: "seal",
  input: SealInput,
  cached: false,
  run: (input, { store }) => seal(store, input),
});
