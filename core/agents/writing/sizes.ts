// What follows from a chapter's length in tokens.
import { clamp } from "../../math/numbers.ts";

const WORDS_A_TOKEN = 0.75;
const MAX_CONTEXT_WORDS = 300;

/** How much of the story a prompt quotes. */
export function contextWords(chapterTokens: number): number {
  return Math.min(MAX_CONTEXT_WORDS, Math.round(WORDS_A_TOKEN * chapterTokens));
}

/** In characters. */
export function beatLength(chapterTokens: number): number {
  return clamp(chapterTokens, 64, 240);
}
