import type { Language } from "../../../schemas/common.ts";
import type { ChapterText } from "../../../schemas/novels.ts";
import { type Described, describeChapters } from "./describe.ts";

/** Each line that is not blank is a paragraph. A text with none has an empty one. */
export function chapterOf(text: string): ChapterText {
  return {
    title: "",
    paragraphs: text
      .trim()
      .split("\n")
      .map((line) => line.trim())
      .filter((line, at) => line !== "" || at === 0),
  };
}

/**
 * What a reader perceives of `text`, having just read the passages `before`, oldest first. Names are judged over
 * them all, `variety` against them all, and `follows` against the last.
 */
export function perceive(
  text: string,
  before: readonly string[],
  language: Language,
  evenLength?: number,
): Described {
  return describeChapters([...before, text].map(chapterOf), language, evenLength)[before.length];
}
