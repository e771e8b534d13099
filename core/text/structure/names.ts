import { hasChinese, hasWords, isCapitals, isTitleCase, looksLikeTitle, undecorated } from "./wording.ts";

const MAX_NAME_LENGTH = 65;

/**
 * Where a unit without a number can stand: `opening` is before the first chapter, `closing` after the
 * last, `outside` either, and `later` anywhere after the first.
 */
export type Place = "opening" | "closing" | "outside" | "later" | "anywhere";

const EXTRA = "(?:番外|外[传傳]|特[别別]篇|[后後]日[谈談])";

const NAMES: [Place, RegExp][] = [
  ["anywhere", /^prologue\b|^(?:楔子|序章|序幕|引子)/i],
  [
    "later",
    /^(?:epilogue|interlude|intermission|omake|(?:\S+ )?side[ -]story|(?:extra|bonus|special) (?:chapter|story|episode))\b/i,
  ],
  ["later", /^(?:extra|bonus|special)(?= ?#?\d|$| ?[-:—–] )/i],
  ["later", /^(?:尾[声聲]|最?[终終]章|大[结結]局|[间間]章|幕[间間])/],
  ["later", new RegExp(`^(?:\\p{L}{1,8}[\\s·]?)??${EXTRA}`, "u")],
  [
    "opening",
    /^(?:foreword|introduction|introductory|prelude|proem|induction|note|advertisement|explanatory)\b/i,
  ],
  ["opening", /^(?:\w+ ){0,2}to the reader\b|^(?:前言|引言|[缘緣]起|(?:[内內]容|作品)?[简簡]介)/i],
  ["outside", /^preface\b|^[自原代]?序言?(?!\p{L})/iu],
  ["closing", /^(?:conclusion|finale|afterword|postscript|appendix|l['’]envoi)\b/i],
  ["closing", /^(?:[后後][记記]|完本感言|跋)/],
];

/** Where the unit that a line names, such as a prologue, can stand. Undefined if it names none. */
export function readName(line: string): Place | undefined {
  if (line.length > MAX_NAME_LENGTH) return undefined;
  const text = undecorated(line).replace(/^[【[]|^(?:the )?(?:(?:author|editor|translator)['’]s )?/i, "");
  for (const [place, pattern] of NAMES) {
    const name = pattern.exec(text)?.[0];
    if (name) return isHeading(text, name) ? place : undefined;
  }
  return undefined;
}

/** Whether a line that starts with a unit's name is its heading, and not a sentence. */
function isHeading(text: string, name: string): boolean {
  const rest = text.slice(name.length);
  if (hasChinese(name))
    return looksLikeTitle(text) && (name === "番外" || !/^(?![一二三四五六七八九十之篇])\p{L}/u.test(rest));
  if (!/^[A-Z]/.test(name)) return false;
  const subtitled = /^\s*[-:—–]/.test(rest) && !rest.endsWith(".");
  return !hasWords(rest) || subtitled || isCapitals(text) || isTitleCase(text);
}
