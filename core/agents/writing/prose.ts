// Words and sentences of prose. A Chinese character counts as a word. No Intl: its rules differ between machines,
// and requests must not.
import type { Completion } from "../../../schemas/answers.ts";
import { storyIn } from "./story-text.ts";

const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+(?:['’](?:(?!\p{Script=Han})\p{L})+)*/gu;
const TOKEN = new RegExp(`${WORD.source}|\\S|\\n`, "gu");
const END = /(?<!\b(?:Mr|Mrs|Ms|Dr|St))[.!?…]+["”’']?(?=\s|$)|(?:[。！？]+|……(?=[”’」』]))[”’」』]*/g;
/** Where a word begins. It keeps the space or the opening quote before it. */
const BEFORE_WORD = /(?= )|(?<![ “‘「『《（])(?=[“‘「『《（]*\p{Script=Han})/u;
/** A text that ends so was not broken off. */
const ENDS_WHOLE = /[.!?…。！？"”’'」』)）—]$/;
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

function lastSentenceEnd(text: string): number | undefined {
  const last = [...text.matchAll(END)].at(-1);
  const end = last ? last.index + last[0].length : 0;
  return end * 3 >= text.length ? end : undefined;
}

/** Up to the last full sentence, or to the last whole word if that would lose over two thirds. */
function finished(text: string): string {
  const end = lastSentenceEnd(text);
  return end === undefined
    ? `${text.replace(/[\s,;:]+[^\s\p{Script=Han}]*$|[，；：、\uFFFD]+$/u, "")}…`
    : text.slice(0, end);
}

function piecesOf(text: string): string[] {
  return text.trim().replace(/\s+/g, " ").split(BEFORE_WORD);
}

/** About the first `words`. */
export function headOf(text: string, words: number): string {
  const all = piecesOf(text);
  return all.length > words + 1 ? finished(all.slice(0, words + 1).join("")) : all.join("");
}

/** The last sentences, with no more than `words` in all. */
export function tailOf(text: string, words: number): string {
  const all = piecesOf(text);
  const tail = all.slice(-words).join("").trimStart();
  const sentences = sentencesOf(tail);
  return all.length > words && sentences.length > 1 ? tail.slice(sentences[0].length).trimStart() : tail;
}

/** An answer as a passage: its story alone, without control characters. Undefined if too little is left. */
export function proseIn({ text, cut }: Completion): string | undefined {
  const { story, signedOff } = storyIn(text.toWellFormed().replace(/[^\P{Cc}\n]/gu, " "));
  // A server may break off and not say so.
  const unsaid = ENDS_WHOLE.test(story) ? undefined : lastSentenceEnd(story);
  const whole = cut && !signedOff ? finished(story) : story.slice(0, unsaid);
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
