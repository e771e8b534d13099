import type { ObservedEvent } from "../../../schemas/feedback.ts";
import { AXES, type ContentFeatures, paragraphId } from "../../../schemas/novels.ts";
import { CONTINUITY } from "../../feedback/levels.ts";
import type { Wording } from "../../feedback/phrases/wording.ts";
import type { Draws } from "../../math/draws.ts";
import { argMax } from "../../math/numbers.ts";
import { writeComment } from "./comment.ts";
import type { Edition } from "./edition.ts";
import type { Reaction } from "./read.ts";

/** The part of a reaction that reaches an agent. */
export function observe(
  edition: Edition,
  wording: Wording,
  draws: Draws,
  turn: number,
  features: ContentFeatures,
  reaction: Reaction,
): ObservedEvent {
  const { felt, judgement, speech, statement } = reaction;
  const { chapter } = felt.stimulus;
  const isLast = chapter.index === edition.lastChapter && turn === edition.chapters;
  return {
    turn,
    chapter_id: chapter.chapter_id,
    chapter_index: chapter.index,
    length: chapter.length,
    scene_class: chapter.scene_class,
    content_features: features,
    hook: chapter.hook,
    names: chapter.names,
    paragraph_refs: paragraphRefs(reaction),
    observed_feedback: {
      explicit: {
        rating: judgement.rating,
        like: judgement.like,
        favorite: judgement.favorite,
        tags: speech?.tags ?? [],
        comment: writeComment(wording, draws, turn, isLast, reaction),
        prior_feedback_fulfilled: felt.appraisal.fulfilled,
        stated_preferences: statement
          ? [{ axis: AXES[statement.axis], direction: statement.sign > 0 ? "more" : "less" }]
          : [],
      },
      implicit: reaction.behaviour,
    },
  };
}

/** References follow what the reader said, never what they felt, or they would give hidden state away. */
function paragraphRefs({ felt, speech }: Reaction): string[] {
  const { chapter, levels } = felt.stimulus;
  // No paragraph shows a lack, so a remark on one points at what the chapter has most of instead.
  const named = speech?.stance?.high ? speech.stance.axis : undefined;
  const axis = named ?? (speech?.remark === "confusing" ? CONTINUITY : argMax(levels));
  const key = chapter.key_paragraphs[AXES[axis]];
  const refs = [paragraphId(chapter.index, key)];
  if (speech?.remark === "want_next" && key !== chapter.paragraph_count) {
    refs.push(paragraphId(chapter.index, chapter.paragraph_count));
  }
  return refs;
}
