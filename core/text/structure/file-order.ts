// The order in which a person reads files that are each a chapter.
import { compareText } from "../../digest.ts";
import { type Place, readName } from "./names.ts";
import { CHINESE_NUMBER, chineseValue, leadingNumeral } from "./numerals.ts";

const CHINESE = new RegExp(
  `(?<=[第卷章回外]|^)(?!O)${CHINESE_NUMBER}(?=[章回卷部节節话話集篇]|\\P{L}|$)`,
  "gu",
);
const WRITTEN_NUMBER =
  /(\b(?:chapter|ch|book|part|volume|vol|arc)[ .-]+|^(?!chapter|ch\b|book|part|vol|arc))([a-z][a-z -]*)/gi;

/** A name without its extension, with Chinese, Roman and spelled numbers in digits. */
function inDigits(name: string): string {
  return stemOf(name)
    .normalize("NFKC")
    .replace(CHINESE, (number) => `${chineseValue(number)}`)
    .replace(WRITTEN_NUMBER, (_, word: string, rest: string) => {
      const numeral = leadingNumeral(rest);
      // Without a word before it, "I" or "One" is a number only where no title runs on from it.
      const counts = numeral && (word !== "" || !/^ ?[a-z]/i.test(rest.slice(numeral.length)));
      return counts ? `${word}${numeral.value}${rest.slice(numeral.length)}` : word + rest;
    })
    .toLowerCase();
}

export function stemOf(name: string): string {
  return name.replace(/(?:\.[a-z]{2,8})?(?:\.gz)?$/i, "").replaceAll("_", " ");
}

export function numbersIn(name: string): number[] {
  return (inDigits(name).match(/\d+/g) ?? []).map(Number);
}

/** 2 comes before 10, a prologue before the numbered files of its folder, and an epilogue or extra after them. */
export function inReadingOrder<T extends { name: string }>(files: T[]): T[] {
  return files
    .map((file) => ({
      file,
      key: file.name
        .split("/")
        .map((part, i, all) => keyOf(i < all.length - 1 ? `${part}.folder` : part))
        .join("\0"),
    }))
    .sort((a, b) => compareText(a.key, b.key) || compareText(a.file.name, b.file.name))
    .map(({ file }) => file);
}

function keyOf(part: string): string {
  const text = inDigits(part);
  const place = placeOf(part);
  const rank =
    place === undefined ? (/\d/.test(text) ? 1 : 2) : place === "later" || place === "closing" ? 3 : 0;
  // `Chapter 9`, `chapter-10` and `Chapter11` are one series.
  return `${rank}${text
    .replace(/\d+/g, (digits) => digits.padStart(12, "0"))
    .replace(/[^\p{L}\d]+/gu, "")
    .replace(/(?<=\d)(?=\p{L})/gu, " ")}`;
}

/** Where a file named like a prologue or an epilogue stands. */
export function placeOf(name: string): Place | undefined {
  return readName(stemOf(name).replace(/^./, (first) => first.toUpperCase()));
}
