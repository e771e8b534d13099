import type { Language } from "../../../schemas/common.ts";
import type { Hook } from "../../../schemas/novels.ts";
import { READERS } from "./languages.ts";
import { type Mention, Tally, type Terms, toTerms } from "./tally.ts";

// Every number here is assumed. `threshold` is set so that about half of the classics' chapters have a hook.

const KINDS: [Hook["kind"], Terms][] = [
  ["danger", toTerms({ violence: 0.8, fear: 1 })],
  ["revelation", toTerms({ discovery: 1.3 })],
  ["question", toTerms({ question: 1.3, wonder: 1 })],
  ["departure", toTerms({ leaving: 1.2 })],
];

/** The ending is scanned at each of these lengths, in characters, so that the last words count most. */
const ENDINGS: Record<Language, { reaches: number[]; threshold: number }> = {
  en: { reaches: [100, 250, 500], threshold: 2.6 },
  zh: { reaches: [30, 70, 140], threshold: 3.8 },
};
/** Whom an ending is about may have been named this many times its reach before the end. */
const NAMING_REACH = 2;
const LONGEST_SIGN_OFF = 60;

/**
 * What closes a chapter whatever happens in it: the storyteller's "what happened next? Hear the next
 * chapter", and a serial's notices.
 */
const SIGN_OFF =
  /(?:[后後]事如何[，。？]?)?[且请請]?[听聽看]?下[回文卷]分解|未完待[续續]|本章完|求(?:月票|推[荐薦]票|收藏|订阅|訂閱)|\bto be continued\b|^\W*(?:the end|finis)\W*$/i;

const NO_HOOK: Hook = { kind: "none", strength: 0, thread: "" };

/** One for all chapters, as its array is slow to make. */
const tally = new Tally();

/**
 * The people who can be waited for, given each chapter's names. Nobody waits for a name that comes anyway: the
 * novel's commonest, or one that half of its chapters have.
 */
export function oftenAbsent(namesByChapter: readonly string[][]): Set<string> {
  const counts = new Map<string, number>();
  let most = 0;
  for (const name of namesByChapter.flat()) {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    most = Math.max(most, count);
  }
  const tooMany = Math.min(most, namesByChapter.length / 2);
  return new Set([...counts].filter(([, count]) => count < tooMany).map(([name]) => name));
}

/** What a chapter's last lines leave open. `names` are those of the chapter's people who can be waited for. */
export function findHook(
  paragraphs: readonly string[],
  mentions: readonly Mention[][],
  names: readonly string[],
  language: Language,
): Hook {
  const { reaches, threshold } = ENDINGS[language];
  const ending = readEnding(paragraphs, mentions, Math.max(...reaches));
  tally.reset();
  for (const reach of reaches) READERS[language].scan([ending.slice(-reach)])([], tally);
  let best = { kind: NO_HOOK.kind, score: 0 };
  for (const [kind, terms] of KINDS) {
    const score = tally.weigh(terms);
    if (score > best.score) best = { kind, score };
  }
  if (best.score < threshold) return { ...NO_HOOK };
  const strength = Math.round((1000 * best.score) / (best.score + threshold)) / 1000;
  const thread = lastNamed(paragraphs, mentions, names, NAMING_REACH * Math.max(...reaches));
  return { kind: best.kind, strength, thread };
}

/** At least the last `reach` characters of the story itself, with names blanked so that none reads as a cue. */
function readEnding(paragraphs: readonly string[], mentions: readonly Mention[][], reach: number): string {
  let ending = "";
  for (let index = paragraphs.length - 1; index >= 0 && ending.length < reach; index--) {
    const text = blankNames(paragraphs[index], mentions[index], reach + LONGEST_SIGN_OFF);
    ending = `${dropSignOff(text)} ${ending}`.trim();
  }
  return ending;
}

function blankNames(paragraph: string, mentions: readonly Mention[], reach: number): string {
  let text = "";
  let from = Math.max(0, paragraph.length - reach);
  for (const { start, end } of mentions) {
    if (end <= from) continue;
    text += `${paragraph.slice(from, start)} `;
    from = end;
  }
  return text + paragraph.slice(from);
}

function dropSignOff(text: string): string {
  const from = Math.max(0, text.length - LONGEST_SIGN_OFF);
  const at = text.slice(from).search(SIGN_OFF);
  return at < 0 ? text : text.slice(0, from + at);
}

/** The last of `names` within `reach` characters of the end, or an empty string. */
function lastNamed(
  paragraphs: readonly string[],
  mentions: readonly Mention[][],
  names: readonly string[],
  reach: number,
): string {
  let left = reach;
  for (let index = paragraphs.length - 1; index >= 0 && left > 0; index--) {
    const from = paragraphs[index].length - left;
    const last = mentions[index].findLast(({ person, end }) => end > from && names.includes(person.name));
    if (last) return last.person.name;
    left -= paragraphs[index].length;
  }
  return "";
}
