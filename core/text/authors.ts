import { VARIANTS } from "./variants.ts";

const SIMPLIFIED = new Map(VARIANTS.map((pair) => [pair[0], pair[1]]));

/** What stands between two people, or between two names of one. */
const BETWEEN =
  /,? *\b(?:a\.?k\.?a\b\.?|(?:pseudonym|pen name) of\b|pseud\b\.?|writing as\b|and\b)|--|[;&/、]/;
const BRACKETED = /[([【〔]([^)\]】〕]*)[)\]】〕]/g;
const NO_PART_OF_A_NAME =
  /\b(?:by|sir|lord|lady|baron|baroness|count|graf|mrs?|miss|dr|rev|jr|sr)\b|作者|[著撰]\s*$/g;
const NOBODY = /^(?:anon|anonymous|unknown|various|佚名|无名氏|無名氏|未知|不详|不詳)?$/;

/**
 * One key for each person or pen name in an author field: a surname and an initial, which editions seldom spell
 * otherwise. Two people who share a key merely share a split.
 */
export function authorKeys(author: string): string[] {
  const plain = author.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  // One word in brackets is a maiden name, a dynasty or a role. More may be another name.
  const asides = [...plain.matchAll(BRACKETED)]
    .map(([, aside]) => aside)
    .filter((aside) => /\S \S/.test(aside));
  return [plain.replace(BRACKETED, " "), ...asides]
    .flatMap((names) => names.split(BETWEEN))
    .flatMap(keysOfName)
    .filter((key) => !NOBODY.test(key))
    .map((key) => `author ${key}`);
}

function keysOfName(name: string): string[] {
  const parts = name
    .replace(NO_PART_OF_A_NAME, " ")
    .split(",")
    .map((part): string[] => part.match(/\p{L}[\p{L}\p{N}'’]*/gu) ?? [])
    .filter((words) => words.length > 0);
  // "Austen, Jane" is one person. "Conan Doyle, Arthur" may be one or two, and is taken both ways.
  const turned = parts.length > 1 ? [[...parts[1], ...parts[0]]] : [];
  return [...turned, ...parts.filter((words) => words.length > 1 || parts.length === 1)].map(keyOfWords);
}

function keyOfWords(words: string[]): string {
  const joined = Array.from(words.join(""), (character) => SIMPLIFIED.get(character) ?? character).join("");
  if (words.length === 1 || /\p{Script=Han}/u.test(joined)) return joined;
  return `${words.at(-1)?.replace(/['’]/g, "")} ${words[0][0]}`;
}
