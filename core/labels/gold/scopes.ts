import type { ChapterFacts, SceneClass } from "../../../schemas/novels.ts";
import type { Scope, Update } from "../../../schemas/updates.ts";
import { levelOf } from "../../feedback/levels.ts";
import { POLICY } from "./policy.ts";

type Chapter = Pick<ChapterFacts, "scene_class" | "content_features" | "names">;
type Predicate = (chapter: Chapter, thread: string) => boolean;

export const SCOPES: Record<Scope, Predicate> = {
  none: () => false,
  all_scenes: () => true,
  conflict_scenes: (chapter) => chapter.scene_class === "conflict",
  social_scenes: (chapter) => chapter.scene_class === "social",
  quiet_scenes: (chapter) => chapter.scene_class === "quiet",
  outside_conflict_scenes: (chapter) => chapter.scene_class !== "conflict",
  outside_social_scenes: (chapter) => chapter.scene_class !== "social",
  outside_quiet_scenes: (chapter) => chapter.scene_class !== "quiet",
  with_thread: (chapter, thread) => chapter.names.includes(thread),
  without_thread: (chapter, thread) => !chapter.names.includes(thread),
  high_continuity_risk: (chapter) => levelOf(chapter.content_features.continuity_risk) >= POLICY.risk_level,
  low_continuity_risk: (chapter) => levelOf(chapter.content_features.continuity_risk) < POLICY.risk_level,
};

export function inScope(update: Update, chapter: Chapter): boolean {
  return SCOPES[update.scope](chapter, update.thread);
}

/** In the order of SceneClass. */
export const SCENE_SCOPES: readonly Scope[] = ["conflict_scenes", "social_scenes", "quiet_scenes"];

export function scopesOf(scene: SceneClass): Pick<Update, "scope" | "anti_scope"> {
  return { scope: `${scene}_scenes`, anti_scope: `outside_${scene}_scenes` };
}
