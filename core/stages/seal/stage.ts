// Gives the release its version.

import { Outcome } from "../../../schemas/request.ts";
import { keys } from "../../io/store/layout.ts";
import type { Stage } from "../stage.ts";
import { unlessReused } from "../stage.ts";
import { draftOf } from "./draft.ts";
import type { SealInput, SealResult } from "./run.ts";
import { seal } from "./run.ts";

export const SEAL: Stage<SealInput, SealResult> = {
  name: "seal",
  phase: "publish",
  reads: [],
  batches: 1,
  access: { read: [`${keys.datasets}*`], write: [keys.claim("*", "*")] },
  result: Outcome.pick({ version: true, content_digest: true, release_digest: true, unchanged: true }),
  plan: async (view) => [{ input: { version: view.request.manifest.version, draft: await draftOf(view) } }],
  estimate: (outlook) => ({ ...unlessReused(outlook, 1, 0), exact: true }),
  // It fails as the build would, on a conflict or a withdrawal.
  foresee: (input, store) => seal(store, input, true),
};
