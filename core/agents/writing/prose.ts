// Words and sentences of English prose. No Intl: its rules differ between machines, and requests must not.
import type { Completion } from "../../../schemas/answers.ts";

const WORD = /[\p{L}\p{N}]+(?:['’]\p{L}+)*/gu;
const TOKEN = /[\p{L}\p{N}]+(?:['’]\p{L}+)*|\S|\n/gu;
const END = /(?<!\b(?:Mr|Mrs|Ms|Dr|St))[.!?…]+["”’']?(?=\s|$)/g;
/** An answer with fewer words is not taken as a passage. */
const LEAST_WORDS = 5;

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

/** The last sentence may be unfinished. */
export function sentencesOf(text: string): string[] {
  const sentences = text.replace(END, "$&\0").split("\0");
  return sentences.map((sentence) => sentence.trim()).filter(Boolean);
}

/** Up to the last full sentence, or to the last whole word if that would lose over two thirds. */
function finished(text: string): string {
  const last = [...text.matchAll(END)].at(-1);
  const end = last ? last.index + last[0].length : 0;
  return end * 3 >= text.length ? text.slice(0, end) : `${text.replace(/[\s,;:]+\S*$/, "")}…`;
}

/** About the first `words`. */
export function headOf(text: string, words: number): string {
  const all = text.trim().split(/\s+/, words + 2);
  return all.length > words + 1 ? finished(all.slice(0, -1).join(" ")) : all.join(" ");
}

/** The last sentences, with no more than `words` in all. */
export function tailOf(text: string, words: number): string {
  const all = text.trim().split(/\s+/);
  const tail = all.slice(-words).join(" ");
  const sentences = sentencesOf(tail);
  return all.length > words && sentences.length > 1 ? sentences.slice(1).join(" ") : tail;
}

/** An answer as a passage, without control characters. Undefined if too little is left. */
export function proseIn({ text, cut }: Completion): string | undefined {
  const tidy = text
    .toWellFormed()
    .replace(/[^\P{Cc}\n]/gu, " ")
    .trim();
  const whole = cut ? finished(tidy) : tidy;
  return wordsOf(whole).length >= LEAST_WORDS ? whole : undefined;
}

/** Levenshtein's, in words, marks and line breaks. */
export function editDistance(from: string, to: string): number {
  const [a, b] = [from.match(TOKEN) ?? [], to.match(TOKEN) ?? []];
  let row = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (const [i, token] of a.entries()) {
    const next = [i + 1];
    for (const [j, other] of b.entries())
      next.push(Math.min(row[j] + Number(token !== other), row[j + 1] + 1, next[j] + 1));
    row = next;
  }
  return row[b.length];
}

export function countsOf(words: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}
