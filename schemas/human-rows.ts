// The rows that real people's logs become: those of simulated readers, with null for what was not logged.
import * as z from "zod";
import { ExplicitFeedback, ImplicitFeedback, ObservedEvent, Tag } from "./feedback.ts";
import { StateUpdateExample } from "./state-updates.ts";
import { Observation } from "./trajectories.ts";

function orUnlogged<T extends z.ZodType>(field: T): z.ZodNullable<T> {
  return field.nullable().describe([field.description, "Null if not logged."].filter(Boolean).join(" "));
}

const explicit = ExplicitFeedback.shape;
const implicit = ImplicitFeedback.shape;

/** Every ObservedEvent is one too. */
export const HumanEvent = ObservedEvent.extend({
  paragraph_refs: z.array(z.string()).describe("The paragraphs that the log names."),
  observed_feedback: z.strictObject({
    explicit: ExplicitFeedback.extend({
      like: orUnlogged(explicit.like),
      favorite: orUnlogged(explicit.favorite),
      comment: z.string().nullable().describe("A person's own words. Null if none may be released."),
      comment_tag: Tag.nullish().describe(
        "Model-labelled: what `reader.model` took the comment to mean. Null if it was not asked, or found no tag. From simulator version 3.",
      ),
    }),
    implicit: z.strictObject({
      dwell_time_sec: orUnlogged(implicit.dwell_time_sec),
      fast_swipe: orUnlogged(implicit.fast_swipe),
      reread: orUnlogged(implicit.reread),
      continue_next: orUnlogged(implicit.continue_next),
      scroll_depth: orUnlogged(implicit.scroll_depth),
    }),
  }),
});
export type HumanEvent = z.infer<typeof HumanEvent>;

const person = {
  user_id: z.string().describe("A real person's pseudonym."),
  source_id: z.string().describe("The source that holds their log."),
};

export const HumanObservation = Observation.omit({ events: true }).extend({
  ...person,
  may_train: z
    .boolean()
    .describe("If false, the person has not agreed that anything be learned from this row."),
  events: z.array(HumanEvent).min(1),
});
export type HumanObservation = z.infer<typeof HumanObservation>;

export const HumanExample = StateUpdateExample.omit({ hidden_hindsight: true, phenomena: true }).extend({
  history: z.array(HumanEvent).min(1).describe("Input: every observed turn up to and including this one."),
  weight: z.number().describe("Always 1: every turn is an example."),
  ...person,
});
export type HumanExample = z.infer<typeof HumanExample>;

/** The `chapter_id` of a passage that was written for one reader. No table has a row for it. */
export function writtenId(novel_id: string, textSha256: string): string {
  return `${novel_id}_written_${textSha256.slice(0, 12)}`;
}

export function isWritten(chapter_id: string): boolean {
  return chapter_id.includes("_written_");
}
