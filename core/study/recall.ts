// Finds the library's entries that a reader's description means.
import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import type { Entry } from "../../schemas/pilot.ts";
import { VARIANTS } from "../text/variants.ts";
import {
  CHINESE_FILLER,
  CLAUSE_END,
  COMPLAINT,
  FILLER,
  IDIOMS,
  NEGATION,
  TASTE_WORDS,
} from "./words/taste-words.ts";

/** A term is a stem, a Chinese character or two, the same with NOT before it, or a taste such as `more:tension`. */
const NOT = "not_";
/** A shorter word must match exactly, so that "war" does not find "warm". */
const FUZZY_FROM = 6;

const SIMPLIFIED = new Map(VARIANTS.map(([traditional, simple]) => [traditional, simple]));
const TASTES = new Map(
  Object.entries(TASTE_WORDS).flatMap(([axis, both]) =>
    Object.entries(both).flatMap(([direction, words]) =>
      words.split(" ").map((word) => [stemmer(word), `${direction}:${axis}`]),
    ),
  ),
);
/** The longest first, so that 快乐 is not read as 快. */
const CHINESE_TASTES = new RegExp(
  [...TASTES.keys()]
    .filter((word) => /\p{Script=Han}/u.test(word))
    .sort((a, b) => b.length - a.length)
    .join("|"),
  "g",
);

const isTaste = (term: string): boolean => term.includes(":");

function oppositeOf(term: string): string {
  if (isTaste(term)) return term.replace(/^\w+/, (direction) => (direction === "more" ? "less" : "more"));
  return term.startsWith(NOT) ? term.slice(NOT.length) : NOT + term;
}

function termsOfPhrase(phrase: string): string[] {
  const stems = (phrase.match(/[\p{Script=Latin}\p{N}]+/gu) ?? [])
    .filter((word) => !FILLER.has(word))
    .map(stemmer);
  const runs = phrase.replace(CHINESE_FILLER, " ").match(/\p{Script=Han}+/gu) ?? [];
  const characters = runs.flatMap((run) =>
    [...run].flatMap((one, at, all) => (at > 0 ? [all[at - 1] + one, one] : one)),
  );
  const tastes = [...stems, ...(phrase.match(CHINESE_TASTES) ?? [])].flatMap(
    (word) => TASTES.get(word) ?? [],
  );
  return [...stems, ...characters, ...tastes];
}

function termsOf(text: string): string[] {
  const plain = [...text.normalize("NFKC").toLowerCase()].map((one) => SIMPLIFIED.get(one) ?? one).join("");
  const literal = IDIOMS.reduce((words, [idiom, meaning]) => words.replace(idiom, meaning), plain);
  return literal.split(CLAUSE_END).flatMap((clause) => {
    const complaint = clause.search(COMPLAINT);
    // "Fast and never boring" is no complaint.
    if (complaint >= 0 && !NEGATION.test(clause.slice(0, complaint)))
      return termsOfPhrase(clause.replace(COMPLAINT, " ")).map(oppositeOf);
    const [wanted, ...unwanted] = clause.split(NEGATION).map(termsOfPhrase);
    return [...wanted, ...unwanted.flat().map(oppositeOf)];
  });
}

/** An entry's own taste outranks what its words suggest. All that a taboo names is unwanted. */
function termsOfEntry({ title, content, keys, kind, rule }: Entry): string[] {
  const terms = [title, content, ...keys].flatMap((text) =>
    kind === "taboo" && ![NEGATION, COMPLAINT].some((turn) => turn.test(text.toLowerCase()))
      ? termsOf(text).map(oppositeOf)
      : termsOf(text),
  );
  if (!rule) return terms;
  const taste = `${rule.direction}:${rule.axis}`;
  return [...terms.filter((term) => term !== oppositeOf(taste)), taste];
}

/** The best first. It can misread a wish, so what it finds is only shown, for the reader to tick. */
export function recall(entries: Entry[], words: string): Entry[] {
  const [wanted, terms] = [[...new Set(termsOf(words))], entries.map(termsOfEntry)];
  const index = new MiniSearch({ fields: ["text"], tokenize: (text) => text.split(" ") });
  index.addAll(terms.map((own, id) => ({ id, text: own.join(" ") })));
  const shunned = wanted
    .filter(isTaste)
    .map(oppositeOf)
    .filter((taste) => !wanted.includes(taste));
  return index
    .search(wanted.join(" "), {
      fuzzy: (term) => !isTaste(term) && term.replace(NOT, "").length >= FUZZY_FROM && 1,
      boostTerm: (term) => (isTaste(term) ? 2 : term.replace(NOT, "").length === 1 ? 0.3 : 1),
      filter: ({ id }) => !shunned.some((taste) => terms[id].includes(taste)),
    })
    .map(({ id }) => entries[id]);
}
