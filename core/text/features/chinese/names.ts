import { type Mention, type Person, splitWords } from "../tally.ts";
import { hasSurname, nominate } from "./candidates.ts";
import { flagTable, isHan, simplify } from "./characters.ts";
import * as words from "./name-words.ts";
import { type Finds, Trie } from "./trie.ts";

// Chinese has no capitals or spaces. So whatever often opens a clause as its subject is a candidate, and a
// candidate is a name if it also speaks or acts, is spoken to, and is not counted as common nouns are.

// Assumed, then checked by reading the names found in the classics.
const MIN_USES = 4;
const VERB_REACH = 4;
const PRONOUN_REACH = 30;
/** A name's first deeds are enough to tell its sex by. */
const ACTS_JUDGED = 30;
/** A hero's deeds are often followed by 她, as he looks at her, so it takes a clear lead. */
const MIN_FEMININE = 2;
const MAX_NOUN_SHARE = 0.08;
/** The least count, and share of its uses, of each kind of evidence. A surname lowers the bar. */
const BAR = {
  surnamed: { acts: 2, actShare: 0.02, speaks: 0, objects: 1, objectShare: 0.02 },
  other: { acts: 3, actShare: 0.15, speaks: 2, objects: 2, objectShare: 0.04 },
};
/** 林之洋 is a name, and 宋江等 a name and a word, by how much of the shorter form's use they account for. */
const MIN_SHARE_OF_PREFIX = 0.6;

const BEFORE_OBJECT = 1;
const BEFORE_NOUN = 2;
const SPEECH_VERB = 4;
const HUMAN_VERB = 8;
const SHE = 16;
const HE = 32;
const SPEECH_OPENS = 64;
const FLAGS = flagTable([
  [BEFORE_OBJECT, words.BEFORE_OBJECTS],
  [BEFORE_NOUN, words.BEFORE_NOUNS],
  [SPEECH_VERB, words.SPEECH_VERBS],
  [HUMAN_VERB, words.HUMAN_VERBS],
  [SHE, "她"],
  [HE, "他"],
  [SPEECH_OPENS, "：“「\n\0"],
]);
const WOMENS_TITLES = splitWords(words.WOMENS_TITLES);

type Candidate = {
  text: string;
  /** The longest other candidate that this one starts with. */
  prefix: Candidate | undefined;
  uses: number;
  acts: number;
  speaks: number;
  objects: number;
  nouns: number;
  /** The sum of `nextPronoun` over its deeds. */
  feminine: number;
  person: Person | undefined;
};

/** The candidate of each row of the trie. */
type Rows = (Candidate | undefined)[];

let trie: Trie<Candidate | undefined> | undefined;

/** Most paragraphs name nobody. */
const NO_MENTIONS: Mention[] = [];

/** Finds a novel's characters, and returns where each paragraph mentions them. */
export function findChineseMentions(paragraphs: readonly string[]): Mention[][] {
  const text = paragraphs.join("\n");
  const candidates = new Map<string, Candidate>();
  for (const word of nominate(text)) candidates.set(word, newCandidate(word, candidates));
  trie ??= new Trie<Candidate | undefined>(undefined);
  const uses = trie.load(candidates).find(text);
  judgeUses(uses, trie.values);
  castPeople([...candidates.values()]);
  return toMentions(uses, trie.values, paragraphs);
}

function newCandidate(text: string, shorter: Map<string, Candidate>): Candidate {
  const prefix = shorter.get(text.slice(0, -1)) ?? shorter.get(text.slice(0, -2));
  return { text, prefix, uses: 0, acts: 0, speaks: 0, objects: 0, nouns: 0, feminine: 0, person: undefined };
}

function judgeUses({ starts, rows, units }: Finds, candidates: Rows): void {
  for (let index = 0; index < starts.length; index++) {
    for (let each = candidates[rows[index]]; each; each = each.prefix) judgeUse(each, units, starts[index]);
  }
}

function judgeUse(candidate: Candidate, units: Uint16Array, start: number): void {
  candidate.uses++;
  const before = start === 0 ? 0 : units[start - 1];
  if (isHan(before)) {
    if (FLAGS[before] & BEFORE_OBJECT) candidate.objects++;
    if (FLAGS[before] & BEFORE_NOUN) candidate.nouns++;
    return;
  }
  const end = start + candidate.text.length;
  let flags = 0;
  for (let at = end; at < end + VERB_REACH && isHan(units[at]); at++) flags |= FLAGS[units[at]];
  if (flags & SPEECH_VERB) candidate.speaks++;
  if (flags & HUMAN_VERB && ++candidate.acts <= ACTS_JUDGED) candidate.feminine += nextPronoun(units, end);
}

/** 1 for 她, -2 for 他, or 0. Once speech opens, a pronoun is the speaker's word for somebody else. */
function nextPronoun(units: Uint16Array, from: number): number {
  for (let at = from; at < from + PRONOUN_REACH; at++) {
    const flags = FLAGS[units[at]];
    if (flags & SHE) return 1;
    if (flags & HE) return -2;
    if (flags & SPEECH_OPENS) break;
  }
  return 0;
}

/** Gives each candidate that is a name its person. 贾宝玉 and 宝玉 are one, named by the commoner form. */
function castPeople(candidates: Candidate[]): void {
  const names = candidates.filter(isName);
  const whole = new Set(names);
  for (const name of names) {
    if (name.prefix === undefined) continue;
    whole.delete(name.uses >= MIN_SHARE_OF_PREFIX * name.prefix.uses ? name.prefix : name);
  }
  const people = new Map<string, Candidate>();
  for (const name of whole) {
    const short = hasSurname(name.text) ? people.get(name.text.slice(1)) : undefined;
    name.person = short?.person ?? {
      name: name.text,
      woman: name.feminine > MIN_FEMININE || looksFeminine(name.text),
    };
    // Every use of the full name is a use of the short one too.
    if (short && 2 * name.uses > short.uses) name.person.name = name.text;
    people.set(name.text, name);
  }
}

function isName({ text, uses, acts, speaks, objects, nouns }: Candidate): boolean {
  const bar = hasSurname(text) ? BAR.surnamed : BAR.other;
  return (
    uses >= MIN_USES &&
    acts >= Math.max(bar.acts, bar.actShare * uses) &&
    speaks >= bar.speaks &&
    objects >= Math.max(bar.objects, bar.objectShare * uses) &&
    nouns <= MAX_NOUN_SHARE * uses
  );
}

function looksFeminine(name: string): boolean {
  const simple = simplify(name).replace(/儿$/, "");
  return (
    words.WOMENS_ENDINGS.includes(simple.slice(-1)) || WOMENS_TITLES.some((title) => simple.endsWith(title))
  );
}

/** Uses count positions through the paragraphs joined by line breaks; mentions count within a paragraph. */
function toMentions({ starts, rows }: Finds, candidates: Rows, paragraphs: readonly string[]): Mention[][] {
  let next = 0;
  let offset = 0;
  return paragraphs.map(({ length }) => {
    let mentions = NO_MENTIONS;
    let end = 0;
    for (; next < starts.length && starts[next] < offset + length; next++) {
      const start = starts[next] - offset;
      let name = candidates[rows[next]];
      while (name && !name.person) name = name.prefix;
      if (start < end || !name?.person) continue;
      end = start + name.text.length;
      if (mentions === NO_MENTIONS) mentions = [];
      mentions.push({ start, end, person: name.person });
    }
    offset += length + 1;
    return mentions;
  });
}
