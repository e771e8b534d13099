// Writes the card and the reports and, last, the public manifest, with which the release exists.

import * as z from "zod";
import { Count } from "../../../schemas/common.ts";
import { Publication } from "../../../schemas/release.ts";
import { keys } from "../../io/store/layout.ts";
import { draftOf, resultFiles } from "../seal/draft.ts";
import { SEAL } from "../seal/stage.ts";
import type { Stage } from "../stage.ts";
import { resultOf, resultsOf } from "../stage.ts";
import { TABLE_FILES, UPLOAD } from "../upload/stage.ts";
import type { CommitInput } from "./run.ts";

export const COMMIT: Stage<CommitInput, { doubtful_files: number }> = {
  name: "commit",
  phase: "publish",
  reads: "documents",
  settings: { key: "publication", schema: Publication },
  batches: 1,
  large: true,
  access: {
    read: [`${keys.datasets}*`],
    write: [`${keys.release("*", "*")}*`, keys.index("*")],
    neverWrite: [
      keys.claim("*", "*"),
      TABLE_FILES,
      keys.withdrawal("*", "*"),
      `${keys.signatures("*", "*")}*`,
    ],
  },
  result: z.object({ doubtful_files: Count }),
  async plan(view) {
    const { unchanged, ...sealed } = await resultOf(view, SEAL);
    const draft = await draftOf(view);
    // An adopted file may be compressed otherwise than this build's own.
    const uploaded = (await resultsOf(view, UPLOAD)).flatMap(({ files }) => files);
    const byPath = new Map(uploaded.map((file) => [file.path, file]));
    const files = draft.files.map((file) => byPath.get(file.path) ?? file);
    return [{ input: { manifest: { ...draft, ...sealed, files }, results: await resultFiles(view) } }];
  },
  // It can be planned only when nothing is to be uploaded, and then it has next to nothing to do.
  estimate: ({ planned }) => (planned ? {} : { unplanned: 1, seconds: 5, exact: true }),
};
