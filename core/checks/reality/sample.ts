import type { Rating } from "../../../schemas/reality.ts";
import { compareText, sha256 } from "../../digest.ts";

/** More would hardly narrow an interval, and each costs a simulated reading of a whole novel. */
const MAX_RATINGS = 40_000;

type Person = { rank: string; fit?: true; novels: Map<string, { sum: number; count: number }> };

/**
 * Takes any number of ratings and keeps whole people, in the order of a hash of their names, until they have `limit`
 * ratings between them. So the order of the ratings does not matter, and a sample of parts' samples is that of the whole.
 */
export class RatingSample {
  readonly #people = new Map<string, Person>();
  #size = 0;
  /** Nobody who ranks after this can be in the sample. */
  #lastRank: string | undefined;
  /** Files often have a person's ratings together, which spares hashing the name again. */
  #refused: string | undefined;

  constructor(readonly limit = MAX_RATINGS) {}

  add({ person: name, novel_id, rating, fit }: Rating): void {
    const person = this.#people.get(name) ?? this.#admit(name);
    if (!person) return;
    person.fit ??= fit;
    const earlier = person.novels.get(novel_id);
    person.novels.set(novel_id, { sum: (earlier?.sum ?? 0) + rating, count: (earlier?.count ?? 0) + 1 });
    if (!earlier && ++this.#size % (2 * this.limit) === 0) this.#trim();
  }

  /** One for each person and novel: the mean of those that were added. */
  ratings(): Rating[] {
    return this.#trim().flatMap(([person, { fit, novels }]) =>
      [...novels]
        .sort(([a], [b]) => compareText(a, b))
        .map(([novel_id, { sum, count }]) => ({ person, novel_id, rating: sum / count, fit })),
    );
  }

  #admit(name: string): Person | undefined {
    if (name === this.#refused) return;
    const person: Person = { rank: sha256(`rank:${name}`), novels: new Map() };
    if (this.#lastRank !== undefined && person.rank > this.#lastRank) this.#refused = name;
    else this.#people.set(name, person);
    return this.#people.get(name);
  }

  #trim(): [string, Person][] {
    const ranked = [...this.#people].sort(([, a], [, b]) => compareText(a.rank, b.rank));
    this.#size = 0;
    for (const [name, { rank, novels }] of ranked) {
      if (this.#size >= this.limit) this.#people.delete(name);
      else {
        this.#size += novels.size;
        if (this.#size >= this.limit) this.#lastRank = rank;
      }
    }
    return ranked.slice(0, this.#people.size);
  }
}

/** Half of all people, whatever else is in the build. */
export function isForFitting(person: string): boolean {
  return sha256(`fit:${person}`) < "8";
}
