// Which of the corpus's novels the tables are made from. No author is on both sides.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../core/digest.ts";
import type { Language } from "../../schemas/common.ts";
import { CORPUS } from "../features/corpus.ts";

/** Six novels are too few to leave to a hash. These are the latest two, and the nearest to today's language. */
const HELD_OUT_CHINESE = ["23818.txt", "23850.txt"];
/** The sample's novel and the test of dialect. */
const HELD_OUT_AUTHORS = /Melville|Twain/;

export function isHeldOut(language: Language, file: string): boolean {
  if (language === "zh") return HELD_OUT_CHINESE.includes(file);
  const rows = readFileSync(join(CORPUS, "catalog.tsv"), "utf8").split("\n");
  const author = rows.find((row) => row.startsWith(`novels/en/${file}\t`))?.split("\t")[7] ?? "";
  return HELD_OUT_AUTHORS.test(author) || sha256(author.split(" ").at(-1) ?? "") < "5";
}
