// Drop capitals that are set apart from their word, as a picture or a block.
import { type Element, textIn } from "./dom.ts";

export const LETTER = /^["“‘'«(]?\p{Lu}['’]?$/u;
const DROP_CLASS = /drop[-_]?cap|initial|lettrine|first[-_]?letter|versal|big[-_]?(?:cap|letter)/i;
const DESCRIPTION =
  /\b(?:drop(?:ped)?[- ]?cap(?:ital)?|illustrat(?:ed|ion)|decorat(?:ed|ive)|ornate|initial|capital|letter)\b|[[\]:\s]/gi;
const FILE_LETTER = /(?:^|[/_-]|drop|cap)([a-z])\d*\.\w+$/i;
/** These letters are words too. */
const WORD_LETTER = /^\W?[AIO]$/;
/** Words that follow "I" or "A" far more often than they end a word that starts so. */
const COMMON =
  /^(?:was|am|ha(?:d|ve)|did|do|[cw]ould|shall|will|can|went|saw|kn[eo]w|think|never|remember|few|little|man|great)$/;

/** The capital that an element stands for, or "". `isApart` says that it floats or is hidden. */
export function initialOf(element: Element, isApart: () => boolean): string {
  const { class: classes = "", alt = "", src = "" } = element.attribs;
  if (element.name !== "img") {
    const text = element.children.length <= 3 ? textIn(element, 4) : "";
    return LETTER.test(text) && (DROP_CLASS.test(classes) || isApart()) ? text : "";
  }
  const letter = alt.replace(DESCRIPTION, "").replace(/^["“'‘](.)["”'’]$/, "$1");
  if (LETTER.test(letter)) return letter;
  const named =
    DROP_CLASS.test(`${classes} ${src}`) && (/^[a-z]$/.exec(letter)?.[0] ?? FILE_LETTER.exec(src)?.[1]);
  return named ? named.toUpperCase() : "";
}

/** A capital that `mayRepeat` is a picture or hidden, and the text beside it may have the letter too. */
export type Initial = { letter: string; mayRepeat: boolean };

/**
 * A line with its capital. `rest` starts with a line end if it is in another block. `isWord` says whether the
 * document has a word elsewhere, which tells "A" and "fter" from "A" and "man".
 */
export function withInitial(
  { letter, mayRepeat }: Initial,
  rest: string,
  isWord: (word: string) => boolean,
): string {
  const text = rest.trimStart();
  const bare = letter.replace(/\P{L}/gu, "");
  // Project Gutenberg sets the picture beside the whole word.
  if (mayRepeat && text.replace(/^\P{L}/u, "").startsWith(bare)) return text;
  const isOwnWord = WORD_LETTER.test(letter);
  if (isOwnWord && /^[ \u00a0]+\S/.test(rest)) return `${letter} ${text}`;
  if (/^["“‘]?\p{Lu}\p{Ll}|^\p{Script=Han}/u.test(text) && !/['’]$/.test(letter))
    return mayRepeat ? text : `${letter} ${text}`;
  const word = /^\p{L}*/u.exec(text)?.[0].toLowerCase() ?? "";
  const isApart =
    COMMON.test(word) ||
    (/^\s/.test(rest) && word.length > 1 && isWord(word) && !isWord(bare.toLowerCase() + word));
  return isOwnWord && isApart ? `${letter} ${text}` : letter + text;
}
