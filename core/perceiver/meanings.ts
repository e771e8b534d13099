// A model says which of our tags a comment means.
import * as z from "zod";
import type { LanguageModel } from "../../schemas/answers.ts";
import { Tag } from "../../schemas/feedback.ts";
import { askForObject } from "../agents/writing/json.ts";
import { messagesOf, quoted } from "../agents/writing/prompts.ts";
import { together } from "../agents/writing/together.ts";
import { Failure } from "../errors.ts";
import { ENGLISH } from "../feedback/phrases/english.ts";

/** A person's comment of more characters is not sent. */
export const MAX_COMMENT_LENGTH = 2_000;
const ANSWER_TOKENS = 32;

const Meaning = z.object({ tag: z.enum([...Tag.options, "none"]) });

const PHRASES: Record<Tag, string[]> = { ...ENGLISH.train.stances, ...ENGLISH.train.remarks };

const LABELLER = [
  "You say which tag best fits a reader's comment on a chapter. Here is each tag, with a comment that it fits.",
  ...Tag.options.map((tag) => `${tag}: ${PHRASES[tag][0].replace("{}", "the hero")}`),
  "none: anything else, such as a greeting, sarcasm, or praise or blame that gives no reason",
  'Answer with one JSON object, which has "tag".',
].join("\n");

const PLAIN: [comment: string, tag: Tag | null][] = [
  ["Far too slow. Please let something happen soon.", "pacing_slow"],
  ["I loved how funny and sharp the conversations were.", "dialogue_lively"],
  ["Hello from the bus, everyone!", null],
];

/** Null if it means none of them. */
export async function meaningOf(model: LanguageModel, comment: string): Promise<Tag | null> {
  const messages = messagesOf(LABELLER, `Comment: ${quoted(comment)}`);
  const { tag } = await askForObject(model, messages, Meaning, ANSWER_TOKENS);
  return tag === "none" ? null : tag;
}

/** Before a person's words are sent. What a weak model made of them would be learned as their taste. */
export async function assertUnderstands(model: LanguageModel): Promise<void> {
  const found = await together(PLAIN, ([comment]) => meaningOf(model, comment));
  const details = PLAIN.flatMap(([comment, due], at) =>
    found[at] === due ? [] : `"${comment}" is ${due ?? "no tag"}, and it said ${found[at] ?? "no tag"}`,
  );
  if (details.length === 0) return;
  throw new Failure("model_failed", `${model.name} cannot tell what a plain comment means`, {
    details,
    hint: "Comments need a larger model, under another `name`. Without one, those in free words are passed over.",
  });
}
