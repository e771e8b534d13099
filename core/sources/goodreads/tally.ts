import type { Output } from "../../../schemas/common.ts";
import { Aspect } from "../../../schemas/priors.ts";
import { collect } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import { sumOf } from "../../math/numbers.ts";
import { aspectsOf } from "./aspects.ts";
import { DENSE_IDS, IdTotals } from "./id-totals.ts";
import { RatingList } from "./rating-list.ts";
import { emptyFunnel, type Funnel, type Stage } from "./shelves.ts";

/** How many rows there are with no rating, and then with one to five stars. */
export type Stars = number[];

type Sums = {
  stars: Stars;
  /** Of the reviews with text, and of those that raise each aspect. */
  reviews: Stars;
  aspects: Stars[];
  funnel: Funnel;
  /** The tag ids that name a stage of the funnel. */
  tagStages: [tag: string, stage: Stage][];
};

const TABLES = ["users", "books", "tags"] as const;
const WORD = Uint32Array.BYTES_PER_ELEMENT;

/** Stored as one line of JSON, padded to whole words, and then each table's two arrays. */
type Header = { sums: Sums; tables: { keys: string[]; denseWords: number }[] };

function noStars(): Stars {
  return [0, 0, 0, 0, 0, 0];
}

function addStars(to: Stars, from: Stars): void {
  for (const [rating, count] of from.entries()) to[rating] += count;
}

/** All that is kept of Goodreads records: whole numbers that add up the same in any order. */
export class Tally {
  readonly sums: Sums = {
    stars: noStars(),
    reviews: noStars(),
    aspects: Aspect.options.map(noStars),
    funnel: emptyFunnel(),
    tagStages: [],
  };
  readonly users: IdTotals;
  readonly books: IdTotals;
  readonly tags: IdTotals;
  /** More of `books`, which they join when saved. */
  readonly listedBooks = new RatingList();

  constructor(denseIds = DENSE_IDS) {
    [this.users, this.books, this.tags] = TABLES.map(() => new IdTotals(denseIds));
  }

  /** `rating` is 0 for none. */
  addRating(user: string, book: string, rating: number): void {
    this.sums.stars[rating]++;
    if (rating === 0) return;
    this.users.add(user, 1, rating);
    this.books.add(book, 1, rating);
  }

  addReview(text: string, rating: number): void {
    if (text.trim() === "") return;
    this.sums.reviews[rating]++;
    for (let bits = aspectsOf(text), i = 0; bits > 0; bits >>= 1, i++)
      this.sums.aspects[i][rating] += bits & 1;
  }

  save(workspace: Workspace): Promise<Output> {
    const packed = TABLES.map((name) => {
      const { dense, ...rest } = this[name].pack();
      return { dense: name === "books" ? [dense, this.listedBooks.pack()] : [dense], ...rest };
    });
    const header: Header = {
      sums: this.sums,
      tables: packed.map(({ keys, dense }) => ({ keys, denseWords: sumOf(dense, ({ length }) => length) })),
    };
    const json = Buffer.from(JSON.stringify(header));
    async function* pieces(): AsyncGenerator<Uint8Array> {
      yield Buffer.concat([json, Buffer.from("\n".padStart(WORD - (json.length % WORD)))]);
      for (const words of packed.flatMap(({ dense, keyed }) => [...dense, keyed])) {
        if (words.length > 0) yield new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
      }
    }
    return workspace.save("tally.bin", pieces());
  }

  async addSaved(store: Store, saved: Output): Promise<void> {
    const bytes = await collect(store.read(saved.key));
    const headerEnd = bytes.indexOf("\n") + 1;
    const { sums, tables }: Header = JSON.parse(bytes.toString("utf8", 0, headerEnd));
    this.#addSums(sums);
    let at = bytes.byteOffset + headerEnd;
    const take = (length: number): Uint32Array => {
      at += WORD * length;
      return new Uint32Array(bytes.buffer, at - WORD * length, length);
    };
    for (const [i, { keys, denseWords }] of tables.entries()) {
      this[TABLES[i]].addPacked({ dense: take(denseWords), keys, keyed: take(2 * keys.length) });
    }
  }

  #addSums({ stars, reviews, aspects, funnel, tagStages }: Sums): void {
    addStars(this.sums.stars, stars);
    addStars(this.sums.reviews, reviews);
    for (const [i, counts] of aspects.entries()) addStars(this.sums.aspects[i], counts);
    for (const stage of Object.keys(funnel) as Stage[]) this.sums.funnel[stage] += funnel[stage];
    this.sums.tagStages = this.sums.tagStages.concat(tagStages);
  }
}
