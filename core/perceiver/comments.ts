// A model words a simulated reader's comment, so that it is about what happened.
import type { LanguageModel } from "../../schemas/answers.ts";
import type { Language } from "../../schemas/common.ts";
import { messagesOf, quoted, sampled } from "../agents/writing/prompts.ts";
import { tailOf } from "../agents/writing/prose.ts";
import { storyIn } from "../agents/writing/story-text.ts";
import { interpret } from "../feedback/interpret.ts";
import { detectLanguage } from "../text/language.ts";
import { meaningOf } from "./meanings.ts";

/** A comment is about the end of a long chapter, which the reader has just read. */
const WORDS_SHOWN = 400;
const COMMENT_TOKENS = 80;

const LANGUAGES: Record<Language, string> = { en: "English", zh: "Chinese" };

/**
 * The fixed phrase `comment` in other words. Undefined if it is sarcastic or says nothing of the chapter, or if the
 * model, asked afresh, takes its own words to mean something else.
 */
export async function reworded(
  model: LanguageModel,
  text: string,
  comment: string,
  language: Language,
): Promise<string | undefined> {
  const { stance, remark, soundsSarcastic } = interpret({ tags: [], comment });
  const meant = stance?.tag ?? remark;
  if (!meant || soundsSarcastic) return undefined;
  const messages = messagesOf(
    `You are a reader who leaves a comment of one sentence, in ${LANGUAGES[language]}. You write the comment and nothing else.`,
    `You have read: ${quoted(tailOf(text, WORDS_SHOWN))}`,
    `Your opinion: ${quoted(comment)}`,
    "Give that opinion in your own words, and mention something that happened.",
  );
  const { value } = await model.ask(sampled(messages, COMMENT_TOKENS, "comment"), (answer) => answer);
  const said = storyIn(value.text.toWellFormed())
    .story.replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/^["“]|["”]$/g, "");
  if (value.cut || !/\p{L}/u.test(said) || detectLanguage(said) !== language) return undefined;
  return (await meaningOf(model, said)) === meant ? said : undefined;
}
