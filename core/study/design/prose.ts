// A passage as a reader sees it, in either language.
import type { Language } from "../../../schemas/common.ts";
import { argMax } from "../../math/numbers.ts";

const SENTENCE_END =
  /(?<!\b(?:Mr|Mrs|Ms|Messrs|Mme|Dr|St|Rev|Capt|Col|No|[A-Z]))[.!?]+["”’'_)]*\s+(?!\p{Ll})|[。！？．]+[”’」』]*|\n+/gu;

/** Words in English, characters in Chinese. */
export function lengthOf(text: string, language: Language): number {
  return text.match(language === "zh" ? /\p{Script=Han}/gu : /[\p{L}\p{N}]+(?:['’-]\p{L}+)*/gu)?.length ?? 0;
}

/** Joined, they are the text again. */
export function sentencesIn(text: string): string[] {
  return text.replace(SENTENCE_END, "$&\0").split("\0").filter(Boolean);
}

/** A transcription's `--` becomes a dash. Its `_italics_` are the odd pieces; a row of underscores is a blank. */
export function typeset(text: string): string[] {
  return text.replace(/---?(?!-)|--/g, "—").split(/(?<!_)_(?!_)/);
}

const plain = (text: string): string => typeset(text).join("").replace(/\s+/g, " ").trim();

/**
 * What a rewrite replaces: the words that the reader selected, or else the sentence most like it. Undefined if it
 * changes nothing.
 */
export function originalOf(edit: string, text: string, selected = ""): string | undefined {
  const [own, whole, chosen] = [edit, text, selected].map(plain);
  const isSelected = chosen !== "" && whole.includes(chosen);
  // Cutting some of the selected words is an edit too.
  if (isSelected && own !== chosen && chosen.includes(own) && own !== "") return chosen;
  if (whole.includes(own)) return undefined;
  if (isSelected) return chosen;
  const wordsIn = (sentence: string): Set<string> =>
    new Set(sentence.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu));
  const [words, sentences] = [wordsIn(own), sentencesIn(text).map(plain)];
  const likeness = sentences.map(wordsIn).map((theirs) => {
    const shared = [...theirs].filter((word) => words.has(word)).length;
    return shared / (theirs.size + words.size || 1);
  });
  return Math.max(...likeness) > 0 ? sentences[argMax(likeness)] : "";
}
