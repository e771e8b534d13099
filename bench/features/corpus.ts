import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { splitNovel } from "../../core/text/structure/novel.ts";
import type { Language } from "../../schemas/common.ts";
import type { ChapterText } from "../../schemas/novels.ts";

export const CORPUS = resolve(process.env.CORPUS ?? "../shared/corpus");

export type Novel = { file: string; chapters: ChapterText[] };

export function readNovels(language: Language): Novel[] {
  const folder = join(CORPUS, "novels", language);
  return readdirSync(folder)
    .sort()
    .map((file) => readNovel(language, file));
}

export function readNovel(language: Language, file: string): Novel {
  const lines = decode(readFileSync(join(CORPUS, "novels", language, file))).split(/\r\n|\r|\n/);
  return { file, chapters: splitNovel(lines, language).chapters };
}

/** The corpus is UTF-8, but for a few Latin-1 files. */
function decode(bytes: Buffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return bytes.toString("latin1");
  }
}
