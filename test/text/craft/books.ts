import { readFileSync } from "node:fs";
import { splitNovel } from "../../../core/text/structure/novel.ts";

function chaptersOf(name, language) {
  const lines = readFileSync(`manifests/sample/${name}`, "utf8").split(/\r?\n/);
  return splitNovel(lines, language).chapters.map(({ paragraphs }) => paragraphs);
}

export const MOBY_DICK = chaptersOf("moby-dick.txt", "en");
export const LANTERN = chaptersOf("lantern-zh.txt", "zh");

/** The tables were made from neither. The Chinese chapters are very short, so they are joined into two. */
export const BOOKS = {
  en: MOBY_DICK.slice(14, 20),
  zh: [LANTERN.slice(0, 4).flat(), LANTERN.slice(4).flat()],
};

/**
 * Openings of Moby-Dick's chapters as a novel's file. Readers show their tastes only on real prose: all that they say
 * of `novelText` is that it repeats itself.
 */
export function realText(first, chapters) {
  return MOBY_DICK.slice(first, first + chapters)
    .map((paragraphs, at) => [`CHAPTER ${at + 1}`, ...paragraphs.slice(0, 8)].join("\n\n"))
    .join("\n\n\n");
}
