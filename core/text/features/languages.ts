import type { Language } from "../../../schemas/common.ts";
import type { LoadOf } from "../craft/grammar.ts";
import { findChineseMentions } from "./chinese/names.ts";
import { scanChinese } from "./chinese/scan.ts";
import { findEnglishMentions } from "./english/names.ts";
import { loadOfEnglish, scanEnglish } from "./english/scan.ts";
import type { Mention, Scan } from "./tally.ts";

type LanguageReader = {
  /** Takes all of a novel's paragraphs, as it takes a whole novel to tell a name from a word. */
  findMentions(paragraphs: readonly string[]): Mention[][];
  /** The scan is valid until another text is read. */
  scan(paragraphs: readonly string[]): Scan;
  loadOf?: LoadOf;
};

export const READERS: Record<Language, LanguageReader> = {
  en: { findMentions: findEnglishMentions, scan: scanEnglish, loadOf: loadOfEnglish },
  zh: { findMentions: findChineseMentions, scan: scanChinese },
};
