// What a passage is in the writing task: how long it may be, and how a novel is cut into them.
import type { PassageLength } from "../../schemas/agent-protocol.ts";
import type { Language } from "../../schemas/common.ts";
import { detectLanguage } from "./language.ts";

/** Assumed. Below `least`, craft can tell too little. */
export const LENGTHS: Record<Language, PassageLength> = {
  en: { least: 100, most: 400, unit: "words" },
  zh: { least: 160, most: 640, unit: "characters" },
};

/** The novel's own passages have about this length, and every passage is read as if it had. */
export const USUAL_LENGTH: Record<Language, number> = { en: 200, zh: 320 };

/** Far above the words of any prose. Without it, a text with few spaces could be of any size. */
const MOST_CHARACTERS = 6_000;

/** The share of a passage's words or characters that must have a letter. Real dialogue stays above it. */
const LEAST_LETTERED = 0.6;
const LETTER = /\p{L}/u;

const UNITS: Record<Language, RegExp> = { en: /\S+/g, zh: /\S/gu };
const NAMES: Record<Language, string> = { en: "English", zh: "Chinese" };
const SENTENCE_END = /(?<=(?<!\b(?:Mr|Mrs|Ms|Dr|St))[.!?]["”’']? )|(?<=[。！？][”」』]?)(?![”」』。！？])/u;

export function unitsOf(text: string, language: Language): string[] {
  return text.match(UNITS[language]) ?? [];
}

/** What a reader would see: characters that show nothing cannot fill a passage, or hide that it repeats another. */
export function shownText(text: string): string {
  return text.replace(/\p{Default_Ignorable_Code_Point}/gu, "").replace(/[^\P{Cc}\n]/gu, " ");
}

export function passageFault(
  written: string,
  language: Language,
): { what: string; hint: string } | undefined {
  const { least, most, unit } = LENGTHS[language];
  const hint = `A passage has ${least} to ${most} ${unit}, in ${NAMES[language]}. "start" gives \`length\` and \`language\`.`;
  if (written.length > MOST_CHARACTERS)
    return { what: `wrote ${written.length} characters, far too many`, hint };
  const text = shownText(written);
  const size = unitsOf(text, language).length;
  if (size === 0) return { what: "wrote an empty text", hint };
  if (unitsOf(text, language).filter((unit) => LETTER.test(unit)).length < LEAST_LETTERED * size)
    return { what: "wrote mostly marks, numbers or symbols", hint };
  if (detectLanguage(text) !== language)
    return {
      what: `wrote a text that is not in ${NAMES[language]}`,
      hint: `${hint} --language keeps to one.`,
    };
  if (size < least || size > most)
    return { what: `wrote ${size} ${unit}, too ${size < least ? "few" : "many"}`, hint };
  return undefined;
}

/** Cuts passages from a novel, in order. Each ends with a paragraph if it can, and otherwise with a sentence. */
export class Cutter {
  /** The first paragraph that is not begun. */
  next = 0;
  #sentences: string[] = [];

  constructor(
    readonly paragraphs: readonly string[],
    readonly language: Language,
  ) {}

  /** Leaves out all before that paragraph. It never goes back. */
  skipTo(paragraph: number): void {
    if (paragraph >= this.next) [this.next, this.#sentences] = [paragraph, []];
  }

  /** From 3/4 to 3/2 of `length`, unless one sentence is very long. Undefined if too little is left. */
  cut(length = USUAL_LENGTH[this.language]): string | undefined {
    let [text, size] = ["", 0];
    while (this.#sentences.length > 0 || size < 0.75 * length) {
      if (this.#sentences.length === 0) {
        if (this.next >= this.paragraphs.length) return undefined;
        this.#sentences = this.paragraphs[this.next++].split(SENTENCE_END);
        text = `${text.trimEnd()}\n`;
      }
      const more = unitsOf(this.#sentences[0], this.language).length;
      if (size >= length / 2 && size + more > 1.5 * length) break;
      text += this.#sentences.shift();
      size += more;
    }
    return text.trim();
  }
}
