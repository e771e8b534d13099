import type { Language } from "../../schemas/common.ts";
import type { ChapterText } from "../../schemas/novels.ts";
import { describeChapters } from "../text/features/describe.ts";
import type { ParsedNovel } from "./parsed.ts";

export const LANGUAGE_UNKNOWN = "the text is neither English nor Chinese (if it is, set `language`)";

/** "novels/Moby Dick.txt.gz" gives "Moby Dick". */
export function titleFromName(name: string): string {
  return name.replace(/^.*\//, "").replace(/(\.(txt|text|md|epub|zip|jsonl?|utf-?8))*(\.gz)?$/i, "") || name;
}

export function describeLocated(
  chapters: (ChapterText & { locator: string })[],
  language: Language,
): ParsedNovel["chapters"] {
  return describeChapters(chapters, language).map((traits, i) => ({ locator: chapters[i].locator, traits }));
}
