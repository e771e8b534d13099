// What a researcher should know of an old text before showing it to people. The lists are model-written, and short.

const SLURS =
  /\b(?:nigg(?:er|ah|ur|a)s?|negro(?:es)?|negress(?:es)?|dark(?:y|ey|ies|eys)|pi(?:ck|cc)aninn(?:y|ies)|mulatto(?:e?s)?|half-breeds?|injuns?|redskins?|squaws?|chinam[ae]n|coolies?|kaf+irs?|hottentots?|dago(?:e?s)?|kikes?|sheen(?:y|ies)|jewess(?:es)?|g[iy]ps(?:y|ies)|savages)\b|支那|[蠻蛮]子|[韃鞑]子|[洋番]鬼子?|黑[鬼奴]|倭[奴寇]|[淫賤贱][婦妇]/gi;
/** A replacement or private character, a control, a box, or UTF-8 that was read as Latin-1. */
const DAMAGED = /[\ufffd\ue000-\uf8ff\x7f-\x9f□■]|â€|Ã[\xa0-\xbf]/g;

export type Cautions = { words: Map<string, number>; damaged: number };

export function cautionsIn(text: string): Cautions {
  const words = new Map<string, number>();
  for (const found of text.match(SLURS) ?? []) {
    const word = found.toLowerCase();
    words.set(word, (words.get(word) ?? 0) + 1);
  }
  return { words, damaged: text.match(DAMAGED)?.length ?? 0 };
}

export function isClean(text: string): boolean {
  return text.search(SLURS) < 0 && text.search(DAMAGED) < 0;
}
