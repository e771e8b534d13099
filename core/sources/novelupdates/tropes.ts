import type { TropePrior } from "../../../schemas/priors.ts";
import { compareText } from "../../digest.ts";
import { tenThousandths } from "../../math/numbers.ts";
import { type Entry, joinName, type Listing, RATING_UNITS, type Term, type TropeKind } from "./entries.ts";
import { leaningsOf } from "./leanings.ts";
import { relatedTropes } from "./shared-novels.ts";

type Trope = Term & {
  inVocabulary: boolean;
  novels: number;
  rated: number;
  ratingSum: number;
  /** Its place in the order of the rows, once all are known. */
  place: number;
  sources: Set<string>;
};

type Origin = { source_id: string; withText: boolean };

/** Joins vocabularies and novel lists. Where two disagree, the one that was added first stands. */
export class Tropes {
  readonly #tropes = new Map<string, Trope>();
  readonly #listOfNovel = new Map<string, string>();
  readonly #sourceOfList = new Map<string, string>();
  readonly #novels: Trope[][] = [];

  add(entry: Entry, origin: Origin): void {
    if ("list" in entry) this.#addListing(entry, origin);
    else this.#addTerm(entry, origin);
  }

  priors(): TropePrior[] {
    const tropes = [...this.#tropes.values()].sort(byKindAndName);
    for (const [place, trope] of tropes.entries()) trope.place = place;
    const novels = this.#novels.map((own) => Int32Array.from(own, ({ place }) => place));
    const related = relatedTropes(novels, tropes.length);
    return tropes.map((trope) => ({
      name: trope.name,
      kind: trope.kind,
      definition: trope.definition,
      novel_count: trope.novels,
      mean_rating: trope.rated === 0 ? null : tenThousandths(trope.ratingSum / (RATING_UNITS * trope.rated)),
      related: related[trope.place].map(({ trope: other, shared }) => ({
        name: tropes[other].name,
        kind: tropes[other].kind,
        novel_count: shared,
        lift: tenThousandths((shared * novels.length) / (trope.novels * tropes[other].novels)),
      })),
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
    const tropes = (["genre", "tag"] as const).flatMap((kind) =>
      names[kind].map((name) => this.#trope(kind, name, source_id)),
    );
    this.#novels.push(tropes);
    for (const trope of tropes) {
      trope.novels++;
      trope.rated += Number(rating > 0);
      trope.ratingSum += rating;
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
        place: 0,
        sources: new Set(),
      };
      this.#tropes.set(key, trope);
    }
    trope.sources.add(source);
    return trope;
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
