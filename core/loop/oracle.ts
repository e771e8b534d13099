import type { Answer } from "../../schemas/agent-protocol.ts";
import type { Episode } from "./episode.ts";

/** Reads the reader's mind, and takes what is best for this turn. It looks no further, so it is no upper bound. */
export function oracleAnswer({ session, offered }: Episode): Answer {
  let best = { utility: Number.NEGATIVE_INFINITY, chapter_id: "", recap: false };
  for (const chapter of offered) {
    for (const recap of [false, true]) {
      const utility = session.utilityOf({ chapter, recap });
      if (utility > best.utility) best = { utility, chapter_id: chapter.chapter_id, recap };
    }
  }
  return { chapter_id: best.chapter_id, recap: best.recap };
}
