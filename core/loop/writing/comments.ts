// Simulated readers' comments in free words. An agent still learns from the closed phrases.
import type { LanguageModel } from "../../../schemas/answers.ts";
import { afterExample, messagesOf, quoted, sampled } from "../../agents/writing/prompts.ts";
import { wordsOf } from "../../agents/writing/prose.ts";
import { together } from "../../agents/writing/together.ts";
import { sameMeaning } from "./judge.ts";
import type { Story } from "./story.ts";

const TOKENS = 48;

/** By closed comment. One is left out if it was cut off, is not reworded, or `checker` finds that its meaning changed. */
export async function freeComments(
  model: LanguageModel,
  checker: LanguageModel,
  stories: Story[],
): Promise<Map<string, string>> {
  const said = stories.flatMap(({ chapters }) =>
    chapters.flatMap(({ observed }) => observed.observed_feedback.explicit.comment ?? []),
  );
  const entries = await together([...new Set(said)], async (comment): Promise<[string, string][]> => {
    const asking = (text: string): string => `Say this in other words: ${quoted(text)}`;
    const messages = afterExample(
      messagesOf("You reword readers' comments on a chapter, and keep their meaning.", asking(comment)),
      [asking("The ending made me laugh.")],
      "I found the last part funny.",
    );
    const { value } = await model.ask(sampled(messages, TOKENS, comment), (answer) =>
      answer.text.trim() ? answer : undefined,
    );
    const free = quoted(value.text.toWellFormed()).replace(/^"'?|'?"$/g, "");
    if (value.cut || wordsOf(free).join() === wordsOf(comment).join()) return [];
    return ((await sameMeaning(checker, comment, free)) ?? 0) > 0.5 ? [[comment, free]] : [];
  });
  return new Map(entries.flat());
}
