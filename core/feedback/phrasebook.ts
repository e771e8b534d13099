import type { LibraryNovel } from "../../schemas/novels.ts";
import { VARIANTS } from "../text/variants.ts";
import { CHINESE } from "./phrases/chinese.ts";
import { ENGLISH } from "./phrases/english.ts";
import { TRADITIONAL_CHINESE } from "./phrases/traditional.ts";
import type { Phrasebook } from "./phrases/wording.ts";

const TRADITIONAL = new Set(VARIANTS.map((pair) => pair[0]));
const SIMPLIFIED = new Set(VARIANTS.map((pair) => pair[1]));

/** A release may hold no text, so the script of a Chinese novel is judged by its title and names. */
export function phrasebookFor(novel: LibraryNovel): Phrasebook {
  if (novel.language === "en") return ENGLISH;
  const words = new Set([novel.title, ...novel.chapters.flatMap(({ names }) => names)]);
  let lead = 0;
  for (const character of [...words].join("")) {
    lead += Number(TRADITIONAL.has(character)) - Number(SIMPLIFIED.has(character));
  }
  return lead > 0 ? TRADITIONAL_CHINESE : CHINESE;
}
