import type { TropePrior } from "../../../schemas/priors.ts";
import { compareText } from "../../digest.ts";
import { tenThousandths } from "../../numbers.ts";
import { type Entry, joinName, type Listing, RATING_UNITS, type Term, type TropeKind } from "./entries.ts";
import { leaningsOf } from "./leanings.ts";

const MAX_RELATED = 8;

/** One novel in common is no sign of anything. */
const MIN_SHARED_NOVELS = 2;

type Trope = Term & {
  inVocabulary: boolean;
  novels: number;
  rated: number;
  ratingSum: number;
  /** The number of novels that it shares with each other trope. */
  shared: Map<Trope, number>;
  sources: Set<string>;
};

type Origin = { source_id: string; withText: boolean };

/** Joins vocabularies and novel lists. Where two disagree, the one that was added first stands. */
export class Tropes {
  readonly #tropes = new Map<string, Trope>();
  readonly #listOfNovel = new Map<string, string>();
  readonly #sourceOfList = new Map<string, string>();
  #novels = 0;

  add(entry: Entry, origin: Origin): void {
    if ("list" in entry) this.#addListing(entry, origin);
    else this.#addTerm(entry, origin);
  }

  priors(): TropePrior[] {
    return [...this.#tropes.values()].sort(byKindAndName).map((trope) => ({
      name: trope.name,
      kind: trope.kind,
      definition: trope.definition,
      novel_count: trope.novels,
      mean_rating: trope.rated === 0 ? null : tenThousandths(trope.ratingSum / (RATING_UNITS * trope.rated)),
      related: this.#related(trope),
      axis_leanings: leaningsOf(trope.name),
      source_ids: [...trope.sources].sort(),
    }));
  }

  #addTerm({ kind, name, definition }: Term, { source_id, withText }: Origin): void {
    const trope = this.#trope(kind, joinName(name), source_id);
    if (!trope.inVocabulary) trope.name = name;
    trope.inVocabulary = true;
    if (withText) trope.definition ||= definition;
  }

  #addListing({ list, novel, rating, ...names }: Listing, { source_id }: Origin): void {
    if (!claims(this.#sourceOfList, list, source_id)) return;
    if (novel !== "" && !claims(this.#listOfNovel, novel, list)) return;
    this.#novels++;
    const tropes = (["genre", "tag"] as const).flatMap((kind) =>
      names[kind].map((name) => this.#trope(kind, name, source_id)),
    );
    for (const trope of tropes) {
      trope.novels++;
      trope.rated += Number(rating > 0);
      trope.ratingSum += rating;
      for (const other of tropes)
        if (other !== trope) trope.shared.set(other, (trope.shared.get(other) ?? 0) + 1);
    }
  }

  #trope(kind: TropeKind, name: string, source: string): Trope {
    const key = `${kind} ${name}`;
    let trope = this.#tropes.get(key);
    if (!trope) {
      const counts = { novels: 0, rated: 0, ratingSum: 0 };
      trope = {
        kind,
        name,
        definition: "",
        inVocabulary: false,
        ...counts,
        shared: new Map(),
        sources: new Set(),
      };
      this.#tropes.set(key, trope);
    }
    trope.sources.add(source);
    return trope;
  }

  /** Ranked by the share of the two tropes' novels that have both: ranking by lift would favour the rarest. */
  #related(trope: Trope): TropePrior["related"] {
    const overlap = ([other, shared]: [Trope, number]): number =>
      shared / (trope.novels + other.novels - shared);
    return [...trope.shared]
      .filter(([, shared]) => shared >= MIN_SHARED_NOVELS)
      .sort((a, b) => overlap(b) - overlap(a) || byKindAndName(a[0], b[0]))
      .slice(0, MAX_RELATED)
      .map(([{ name, kind, novels }, shared]) => ({
        name,
        kind,
        novel_count: shared,
        lift: tenThousandths((shared * this.#novels) / (trope.novels * novels)),
      }));
  }
}

/** True if `owner` is the first to come for `key`. */
function claims(owners: Map<string, string>, key: string, owner: string): boolean {
  if (!owners.has(key)) owners.set(key, owner);
  return owners.get(key) === owner;
}

function byKindAndName(a: Trope, b: Trope): number {
  return compareText(a.kind, b.kind) || compareText(a.name, b.name);
}
