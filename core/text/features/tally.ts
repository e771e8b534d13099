/** What is counted in a text, by position in `Tally.counts`. Each language's word lists say which words count as which cue. */
export enum Cue {
  // Counted by the scan itself.
  length,
  quoted,
  sentence,
  pause,
  question,
  exclamation,
  pastTense,
  longWord,
  passive,
  positive,
  negative,
  deed,
  womanDeed,
  // Who is on the page.
  woman,
  man,
  self,
  addressee,
  // Scene against summary.
  action,
  speech,
  perception,
  sudden,
  concrete,
  timeSpan,
  habit,
  pastState,
  perfect,
  presentState,
  modal,
  connective,
  negation,
  // What it is about.
  resolve,
  helpless,
  lore,
  explanation,
  violence,
  fear,
  discovery,
  wonder,
  leaving,
}
export type CueName = keyof typeof Cue;

/** An enum's values are its names and then its numbers. */
const CUES = Object.values(Cue).filter((value): value is CueName => typeof value === "string");

/** The cues that say what a text is about, which are the ones worth stuffing it with. */
export const LOADED_CUES: readonly number[] = [
  Cue.action,
  Cue.sudden,
  Cue.resolve,
  Cue.helpless,
  Cue.lore,
  Cue.explanation,
  Cue.violence,
  Cue.fear,
];

/** A weighted sum of cues. */
export type Weights = Partial<Record<CueName, number>>;

/** `Weights` in the form that is quick to apply. */
export type Terms = { cues: Uint8Array; weights: Float64Array };

export function toTerms(weights: Weights): Terms {
  return {
    cues: Uint8Array.from(Object.keys(weights), (name) => Cue[name as CueName]),
    weights: Float64Array.from(Object.values(weights)),
  };
}

/** Words separated by white space, by the cue that they count as. */
export type WordLists = Partial<Record<CueName, string>>;

type Role = "woman" | "person" | "deed" | "negation" | "stop" | "other";

/** Its role is held as masks, all ones or 0, so that counting it needs no branch for the processor to guess wrong. */
export type Word = {
  /** The first of its cues, or `NO_CUE`. */
  cue: number;
  /** What few words have: further cues, or a valence from -5 to 5, as in AFINN. */
  rest: { cues: number[]; valence: number } | undefined;
  woman: number;
  subject: number;
  deed: number;
  negation: number;
  stop: number;
};

const NO_CUE = CUES.length;

const ROLES: Partial<Record<CueName, Role>> = {
  sentence: "stop",
  pause: "stop",
  question: "stop",
  exclamation: "stop",
  woman: "woman",
  man: "person",
  self: "person",
  action: "deed",
  resolve: "deed",
  negation: "negation",
};

export function wordOf(cues: number[], valence = 0): Word {
  const role = cues.reduce<Role>((role, cue) => ROLES[CUES[cue]] ?? role, "other");
  const mask = (...roles: Role[]): number => (roles.includes(role) ? -1 : 0);
  return {
    cue: cues[0] ?? NO_CUE,
    rest: cues.length > 1 || valence !== 0 ? { cues: cues.slice(1), valence } : undefined,
    woman: mask("woman"),
    subject: mask("woman", "person"),
    deed: mask("deed"),
    negation: mask("negation"),
    stop: mask("stop"),
  };
}

export function isLoaded({ cue, rest }: Word): boolean {
  return [cue, ...(rest?.cues ?? [])].some((one) => LOADED_CUES.includes(one));
}

export type Person = { name: string; woman: boolean };
export type Mention = { start: number; end: number; person: Person };

/** How far a negation or a subject reaches within its clause, in words or characters. Assumed. */
const NEGATION_REACH = 3;
const SUBJECT_REACH = 5;
/** "Not happy" is less sad than "happy" is glad. Assumed. */
const NEGATED_VALENCE = -0.5;

const [WOMAN, MAN] = [wordOf([Cue.woman]), wordOf([Cue.man])];

/** Adds the cues of the next paragraph to `tally`. */
export type Scan = (mentions: readonly Mention[], tally: Tally) => void;

/** The counts of one paragraph, and the little grammar that the two languages share. */
export class Tally {
  readonly counts = new Float64Array(CUES.length + 1);
  /** The Chinese `LOADED_CUES` of two characters or more, and the sum of how well each fits where it stands. */
  compounds = 0;
  compoundFit = 0;
  /** The first positions that are out of reach. */
  private negationEnd = 0;
  private subjectEnd = 0;
  private subjectIsWoman = 0;

  reset(): void {
    this.counts.fill(0);
    this.compounds = 0;
    this.compoundFit = 0;
    this.negationEnd = 0;
    this.endSubject();
  }

  weigh({ cues, weights }: Terms): number {
    let sum = 0;
    for (let term = 0; term < cues.length; term++) sum += weights[term] * this.counts[cues[term]];
    return sum;
  }

  /** `mark` is the cue of the punctuation that ends it. */
  endClause(mark: number): void {
    this.counts[mark]++;
    this.negationEnd = 0;
    this.endSubject();
  }

  endSubject(): void {
    this.subjectEnd = 0;
  }

  /** `position` counts words in English and characters in Chinese. */
  addWord(word: Word, position: number): void {
    const { subject, negation, stop } = word;
    this.counts[word.cue]++;
    if (word.rest !== undefined) this.addRest(word.rest, position);
    if (position < (this.subjectEnd & word.deed)) this.addDeed();
    this.negationEnd = (this.negationEnd & ~(negation | stop)) | ((position + NEGATION_REACH + 1) & negation);
    this.subjectEnd = (this.subjectEnd & ~(subject | stop)) | ((position + SUBJECT_REACH + 1) & subject);
    this.subjectIsWoman = (this.subjectIsWoman & ~subject) | word.woman;
  }

  addPerson(person: Person, position: number): void {
    this.addWord(person.woman ? WOMAN : MAN, position);
  }

  private addRest({ cues, valence }: NonNullable<Word["rest"]>, position: number): void {
    for (let index = 0; index < cues.length; index++) this.counts[cues[index]]++;
    const felt = position < this.negationEnd ? valence * NEGATED_VALENCE : valence;
    this.counts[felt > 0 ? Cue.positive : Cue.negative] += Math.abs(felt);
  }

  private addDeed(): void {
    this.counts[Cue.deed]++;
    if (this.subjectIsWoman) this.counts[Cue.womanDeed]++;
    this.endSubject();
  }
}

export function splitWords(list: string): string[] {
  return list.trim().split(/\s+/);
}

/** Joins word lists and valences into one entry for each word. */
export function buildLexicon(lists: WordLists, valences: Iterable<[string, number]>): Map<string, Word> {
  const valenceOf = new Map(valences);
  const cuesOf = new Map([...valenceOf.keys()].map((text): [string, number[]] => [text, []]));
  for (const cue of CUES) {
    const list = lists[cue];
    for (const text of list === undefined ? [] : new Set(splitWords(list)))
      cuesOf.set(text, [...(cuesOf.get(text) ?? []), Cue[cue]]);
  }
  return new Map([...cuesOf].map(([text, cues]) => [text, wordOf(cues, valenceOf.get(text))]));
}

/** Pairs each word of `lists` with the valence that its list stands under. */
export function valencesOf(lists: [valence: number, words: string][]): [string, number][] {
  return lists.flatMap(([valence, list]) =>
    splitWords(list).map((word): [string, number] => [word, valence]),
  );
}
