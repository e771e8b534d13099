import type { TropePrior } from "../../../schemas/priors.ts";
import { compareText } from "../../digest.ts";
import { tenThousandths } from "../../math/numbers.ts";
import { leaningsOf } from "../novelupdates/leanings.ts";
import { keepIfAmongBest, MIN_SHARED_NOVELS, type Related } from "../novelupdates/shared-novels.ts";
import type { TagLine } from "./shapes.ts";

/** Every pair of those kept has a counter. */
const MAX_TROPES = 2000;
/** A rarer tag may be one writer's own words. */
const MIN_WORKS = 10;
/** A tag may be merged into one that was merged in its turn. */
const MAX_MERGERS = 4;

type Trope = { name: string; works: number; place: number; lastWork: number };

/** It takes all tags, then each work to count, and after `keepCommonest` each work again to pair. */
export class TagCounts {
  readonly #tags = new Map<number, Trope | number>();
  readonly #named = new Map<string, Trope>();
  #kept: Trope[] = [];
  #pairs = new Int32Array();
  #works = 0;
  #turn = 0;

  addTag([id, nameOrMerger]: TagLine): void {
    if (typeof nameOrMerger === "string" && !this.#named.has(nameOrMerger))
      this.#named.set(nameOrMerger, { name: nameOrMerger, works: 0, place: -1, lastWork: 0 });
    this.#tags.set(
      id,
      typeof nameOrMerger === "string" ? (this.#named.get(nameOrMerger) as Trope) : nameOrMerger,
    );
  }

  countWork(ids: number[]): void {
    this.#works++;
    for (const trope of this.#tropesOf(ids)) trope.works++;
  }

  /** Gives how many it kept. */
  keepCommonest(): number {
    const byName = (a: Trope, b: Trope): number => compareText(a.name, b.name);
    this.#kept = [...this.#named.values()]
      .filter(({ works }) => works >= MIN_WORKS)
      .sort((a, b) => b.works - a.works || byName(a, b))
      .slice(0, MAX_TROPES)
      .sort(byName);
    for (const [place, trope] of this.#kept.entries()) trope.place = place;
    this.#pairs = new Int32Array(this.#kept.length ** 2);
    return this.#kept.length;
  }

  pairWork(ids: number[]): void {
    const own = this.#tropesOf(ids).filter(({ place }) => place >= 0);
    for (const a of own) for (const b of own) this.#pairs[a.place * this.#kept.length + b.place]++;
  }

  priors(): Omit<TropePrior, "source_ids">[] {
    const kept = this.#kept;
    return kept.map(({ name, works, place }) => {
      const best: Related[] = [];
      for (const other of kept) {
        const shared = this.#pairs[place * kept.length + other.place];
        if (other.place !== place && shared >= MIN_SHARED_NOVELS)
          keepIfAmongBest(best, {
            trope: other.place,
            shared,
            overlap: shared / (works + other.works - shared),
          });
      }
      return {
        name,
        kind: "freeform",
        definition: "",
        novel_count: works,
        mean_rating: null,
        related: best.map(({ trope, shared }) => ({
          name: kept[trope].name,
          kind: "freeform",
          novel_count: shared,
          lift: tenThousandths((shared * this.#works) / (works * kept[trope].works)),
        })),
        axis_leanings: leaningsOf(name),
      };
    });
  }

  /** Each once, however many of its synonyms the work has. */
  #tropesOf(ids: number[]): Trope[] {
    const tropes: Trope[] = [];
    this.#turn++;
    for (const id of ids) {
      let tag = this.#tags.get(id);
      for (let step = 0; typeof tag === "number" && step < MAX_MERGERS; step++) tag = this.#tags.get(tag);
      if (typeof tag !== "object" || tag.lastWork === this.#turn) continue;
      tag.lastWork = this.#turn;
      tropes.push(tag);
    }
    return tropes;
  }
}
