import { MAX_NAME_LENGTH } from "../../../../schemas/novels.ts";
import { countLowerCase } from "../../letters.ts";
import type { Mention, Person } from "../tally.ts";
import {
  DETERMINERS,
  HUMAN_VERBS,
  NOT_NAMES,
  OTHER_TITLES,
  PARTICLES,
  PLACE_PREPOSITIONS,
  SHORT_TITLES,
  SPEECH_VERBS,
  WOMENS_TITLES,
} from "./name-words.ts";

// Assumed, then checked by reading the names found in the classics.
const MIN_USES = 3;
const MIN_HUMAN_USES = 2;
const MIN_HUMAN_SHARE = 0.04;
const MAX_WORDS = 3;
const OPENER_SHARE = 0.8;
/** A name's first uses are enough to judge it by. */
const USES_JUDGED = 80;
const PRONOUN_REACH = 100;
/** A pronoun most likely means the name before it when that name is the subject. */
const SUBJECT_WEIGHT = 4;

const UPPER = "A-ZÀ-ÖØ-Þ";
const LOWER = "a-zß-öø-ž";
const NAME_WORD = `(?:Ma?c|[ODd]['’])?[${UPPER}][${LOWER}]+(?:-[${UPPER}][${LOWER}]+)?`;
const SHORT_TITLE = `(?:${SHORT_TITLES.join("|")})\\.`;
const NEXT_WORD = ` (?:(?:${PARTICLES.join("|")}) )?(?!${SHORT_TITLE})${NAME_WORD}`;
const WORD_CHARACTER = `[${UPPER}${LOWER}0-9]`;
/** Such as "Presently Tom" or "M. de Bellegarde", but not the start of "Don't". */
const CAPITALISED_RUN = new RegExp(
  `(?:${SHORT_TITLE} (?:de )?)?${NAME_WORD}(?:${NEXT_WORD}){0,5}(?!${WORD_CHARACTER}|['’]t)`,
  "g",
);
const OPENING_MARKS = "\"'“‘_*";
const INSIDE_WORD = new RegExp(WORD_CHARACTER);

/** The first pronoun after a name, unless it is an object ("at her") or another name comes between. */
const OWN_PRONOUN =
  /\b(?:([Ss]he|herself|[Hh]er(?= (?!(?:to|and|in|with|a|the|as|that|for|at) )[a-z]))|([Hh]e|himself|[Hh]is)|him|her|[a-z,]+ [A-Z][a-z]+)\b/;

/** One way of writing a name, such as "Mr. Darcy", with what its uses show. */
type Form = {
  text: string;
  title: string;
  /** The words after the title. */
  words: string[];
  uses: number;
  human: number;
  place: number;
  determined: number;
  midSentence: number;
  /** Uses before which a first word was dropped, by that word; and how many of those were inside a sentence. */
  openers: Map<string, { uses: number; midSentence: number }> | undefined;
  /** The word that belongs to the name after all. */
  opener: string;
  /** Uses that a woman's pronoun follows, less those that a man's follows. */
  feminine: number;
  person: Person | undefined;
};
type Use = { start: number; form: Form };

/** Finds a novel's characters, and returns where each paragraph mentions them. */
export function findEnglishMentions(paragraphs: readonly string[]): Mention[][] {
  const lowerCaseUses = countLowerCase(paragraphs);
  const forms = new Map<string, Form>();
  const uses = paragraphs.map((text) => collectUses(text, forms, lowerCaseUses));
  for (const form of forms.values()) restoreOpener(form);
  castPeople([...forms.values()], lowerCaseUses);
  return uses.map((inParagraph) => {
    const mentions: Mention[] = [];
    for (const { start, form } of inParagraph) {
      if (form.person) mentions.push({ start, end: start + form.text.length, person: form.person });
    }
    return mentions;
  });
}

function collectUses(text: string, forms: Map<string, Form>, lowerCaseUses: (word: string) => number): Use[] {
  const uses: Use[] = [];
  CAPITALISED_RUN.lastIndex = 0;
  for (let run = CAPITALISED_RUN.exec(text); run !== null; run = CAPITALISED_RUN.exec(text)) {
    if (NOT_NAMES.has(run[0]) || (run.index > 0 && INSIDE_WORD.test(text[run.index - 1]))) continue;
    const name = dropOpener(run[0], startsSentence(text, run.index), lowerCaseUses);
    const start = run.index + run[0].length - name.length;
    const form = forms.get(name) ?? newForm(name);
    if (form.uses++ === 0) forms.set(name, form);
    if (start > run.index) noteOpener(form, text, run.index, start);
    if (form.uses <= USES_JUDGED)
      judgeUse(form, text, start, startsSentence(text, run.index) ? start : run.index);
    uses.push({ start, form });
  }
  return uses;
}

function startsSentence(text: string, at: number): boolean {
  return at < 2 || text[at - 1] !== " " || !/[a-z,;]/.test(text[at - 2]);
}

/** The first word of "Presently Tom" has its capital from the sentence. */
function dropOpener(run: string, opensSentence: boolean, lowerCaseUses: (word: string) => number): string {
  const space = run.indexOf(" ");
  if (space < 0) return run;
  const first = run.slice(0, space);
  const isOpener = NOT_NAMES.has(first) || (opensSentence && !isTitle(first) && lowerCaseUses(first) > 1);
  return isOpener ? run.slice(space + 1) : run;
}

function noteOpener(form: Form, text: string, from: number, to: number): void {
  form.openers ??= new Map();
  const word = text.slice(from, to);
  const seen = form.openers.get(word) ?? { uses: 0, midSentence: 0 };
  form.openers.set(word, seen);
  seen.uses++;
  if (!startsSentence(text, from)) seen.midSentence++;
}

/** The first word of "One Eye" is part of the name: it nearly always comes with it, and has its capital anywhere. */
function restoreOpener(form: Form): void {
  for (const [word, { uses, midSentence }] of form.openers ?? []) {
    const fits = word.length + form.text.length <= MAX_NAME_LENGTH;
    if (fits && uses >= OPENER_SHARE * form.uses && midSentence >= MIN_USES) form.opener = word;
  }
}

function isTitle(word: string): boolean {
  return word.endsWith(".") || WOMENS_TITLES.has(word) || OTHER_TITLES.has(word);
}

function newForm(text: string): Form {
  const words = text.split(" ");
  const title = isTitle(words[0]) ? words[0].replace(".", "") : "";
  return {
    text,
    title,
    words: title === "" ? words : words.slice(1),
    uses: 0,
    human: 0,
    place: 0,
    determined: 0,
    midSentence: 0,
    openers: undefined,
    opener: "",
    feminine: 0,
    person: undefined,
  };
}

/** `from` is before `start` where a dropped first word has a capital of its own: "said One Eye". */
function judgeUse(form: Form, text: string, start: number, from: number): void {
  const end = start + form.text.length;
  const [earlier, before] = wordsBefore(text, from);
  const after = /^,? ([a-z]+)/.exec(text.slice(end, end + 16))?.[1] ?? "";
  const speaks = SPEECH_VERBS.has(before) || (before === "the" && SPEECH_VERBS.has(earlier));
  const acts = speaks || (text[end] === " " && before !== "the" && HUMAN_VERBS.has(after));
  if (DETERMINERS.has(before) || isQuotedThing(text, start)) form.determined++;
  if (PLACE_PREPOSITIONS.has(before)) form.place++;
  else if (acts) form.human++;
  if (!startsSentence(text, start)) form.midSentence++;
  const pronoun = OWN_PRONOUN.exec(text.slice(end, end + PRONOUN_REACH));
  const weight = acts || startsSentence(text, start) ? SUBJECT_WEIGHT : 1;
  if (pronoun?.[1]) form.feminine += weight;
  if (pronoun?.[2]) form.feminine -= weight;
}

/** As in: the "Lady Vain". A ship, an inn or a book may bear a person's title. */
function isQuotedThing(text: string, at: number): boolean {
  return at > 0 && OPENING_MARKS.includes(text[at - 1]) && wordsBefore(text, at - 1)[1] === "the";
}

function wordsBefore(text: string, at: number): [earlier: string, before: string] {
  if (at < 2 || text[at - 1] !== " ") return ["", ""];
  const words = text
    .slice(Math.max(0, at - 20), at - 1)
    .toLowerCase()
    .split(" ");
  return [words.at(-2) ?? "", words.at(-1) ?? ""];
}

/** Gives each form that names a character its person. A person's commonest form is their name. */
function castPeople(forms: Form[], lowerCaseUses: (word: string) => number): void {
  const byWord = new Map<string, Person>();
  const named = forms.filter((form) => form.uses >= MIN_USES && isName(form, lowerCaseUses));
  for (const form of named.sort((a, b) => b.uses - a.uses)) {
    const woman = form.title === "" ? form.feminine > 0 : WOMENS_TITLES.has(form.title);
    const keys = aliasKeys(form, woman);
    form.person = keys.map((key) => byWord.get(key)).find(Boolean) ?? {
      name: form.opener + form.text,
      woman,
    };
    for (const key of keys) if (!byWord.has(key)) byWord.set(key, form.person);
  }
  // A full name may be given only once, where its bearer is introduced.
  for (const form of forms) {
    if (form.uses >= MIN_USES || form.title !== "" || form.words.length !== 2) continue;
    form.person = byWord.get(`f ${form.words[0]}`) ?? byWord.get(`m ${form.words[0]}`);
  }
}

function isName(form: Form, lowerCaseUses: (word: string) => number): boolean {
  const { text, title, words } = form;
  if (text.length > MAX_NAME_LENGTH || words.length === 0 || words.length > MAX_WORDS) return false;
  if (words.some((word) => NOT_NAMES.has(word) || isTitle(word)) || PARTICLES.includes(text.split(" ")[0])) {
    return false;
  }
  const judged = Math.min(form.uses, USES_JUDGED);
  if (title !== "" && title !== "St" && form.determined < judged / 2) return true;
  // The Martians are a people.
  if (text.endsWith("s") && form.determined > judged / 3) return false;
  // A common word, such as Rose or Hatter, needs capitals that no sentence's start explains.
  if (words.length === 1 && lowerCaseUses(text) > 1 && form.midSentence < judged / 4) return false;
  return form.human >= Math.max(MIN_HUMAN_USES, MIN_HUMAN_SHARE * judged, form.place, form.determined / 8);
}

/** Forms that share a key are one person: Sherlock Holmes, Mr. Holmes and Holmes, but not Mrs. Holmes. */
function aliasKeys({ title, words }: Form, woman: boolean): string[] {
  const sex = woman ? "f" : "m";
  if (woman && words.length === 1 && title.startsWith("Mrs")) return [`Mrs ${words[0]}`];
  if (words.length === 1) return [`${sex} ${words[0]}`];
  return [`${sex} ${words[0]}`, `${sex} ${words.at(-1)}`];
}
