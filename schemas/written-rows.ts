// The rows that the `write` stage releases. All of their text is generated.
import * as z from "zod";
import { Rule } from "./agent-protocol.ts";
import { Message } from "./answers.ts";
import { Sha256 } from "./common.ts";
import { ObservedEvent } from "./feedback.ts";
import { ContentFeatures } from "./novels.ts";
import { Condition } from "./writing.ts";

const story = {
  row_id: z.string().describe("From a hash of the rest of the row."),
  story_id: z.string().describe("The seed: a novel's opening."),
  novel_id: z.string(),
  user_id: z.string().describe("The simulated reader whose story it is."),
  turn: z.int().positive().describe("The written chapter, from 1."),
  model: z.string().describe("The language model that generated the row's text."),
};

const request_sha256 = Sha256.describe("The name of the recorded request and answer.");

export const PlanRow = z.strictObject({
  ...story,
  condition: Condition,
  beats: z.array(z.string()).describe("One for each chapter. Those before `turn` have been written."),
  rules: z.array(z.strictObject(Rule.shape)).describe("What the planner was told of the reader."),
  threads: z.array(z.string()).describe("The names that it was told to come back to."),
  request_sha256,
});
export type PlanRow = z.infer<typeof PlanRow>;

export const Fault = z.enum(["none", "repeats", "strangers"]);
export type Fault = z.infer<typeof Fault>;

export const WrittenChapter = z.strictObject({
  ...story,
  condition: Condition,
  text: z.string(),
  content_features: ContentFeatures,
  candidates: z
    .array(
      z.strictObject({
        text: z.string(),
        fault: Fault.describe("What the critic found."),
        reward: z.number().describe("What the agent expected of it."),
        logprob: z
          .number()
          .nullable()
          .describe("The mean over its tokens, where it was asked for and given."),
        hidden_utility: z.number().describe("What the reader would have felt."),
        request_sha256,
      }),
    )
    .describe("Every draft of this chapter, the kept one too."),
  observed_feedback: ObservedEvent.shape.observed_feedback,
  free_comment: z.string().nullable().describe("The comment in the words of the reader's model, or null."),
  request_sha256,
});
export type WrittenChapter = z.infer<typeof WrittenChapter>;

const Messages = z.array(Message);

const choice = {
  ...story,
  rater_id: z.string().describe("The simulated reader who compared the drafts."),
  prototype: z.string().describe("The rater's."),
  preference: z.string().describe("What an agent has learned of the rater, in words."),
  user_embedding: z.array(z.number()).describe("The same, by ESUS. Empty without `train`."),
  prompt: Messages.describe("It says nothing of any reader."),
};

export const SftRow = z.strictObject({ ...choice, completion: Messages });
export type SftRow = z.infer<typeof SftRow>;

export const DpoRow = z.strictObject({ ...choice, chosen: Messages, rejected: Messages });
export type DpoRow = z.infer<typeof DpoRow>;

export const KtoRow = z.strictObject({
  ...choice,
  completion: Messages,
  label: z.boolean().describe("The rater likes it more than the chapter's average draft."),
});
export type KtoRow = z.infer<typeof KtoRow>;
