import type { Candidate } from "../../../schemas/agent-protocol.ts";
import { SceneClass } from "../../../schemas/novels.ts";
import { argMax, sumOf } from "../../math/numbers.ts";
import type { Book } from "./panel.ts";

/** A whole novel as one chapter: its mean features and length, and its commonest scene class. */
export function asChapter({ novel: { novel_id, chapters }, features }: Book): Candidate {
  const counts = SceneClass.options.map(
    (scene) => chapters.filter((one) => one.scene_class === scene).length,
  );
  return {
    chapter_id: novel_id,
    chapter_index: 1,
    length: Math.round(sumOf(chapters, ({ length }) => length) / chapters.length),
    scene_class: SceneClass.options[argMax(counts)],
    content_features: features,
    hook: { kind: "none", strength: 0, thread: "" },
    names: [],
  };
}
