// Adds up where and how often people comment on the books of one site.
import { LEAST_PEOPLE } from "../../../schemas/personal.ts";
import type { CommentPrior } from "../../../schemas/priors.ts";
import { compareText } from "../../digest.ts";
import { bandOf, hundredths, total } from "../../math/numbers.ts";
import type { CommentLine } from "./shapes.ts";

export class Site {
  /** Each book's chapters, with their comments. */
  readonly #books = new Map<string, Map<string, number>>();
  readonly #alongChapter: number[] = Array(10).fill(0);
  #outside = 0;
  readonly #users = new Set<string>();
  readonly #levels = { on_books: 0, on_chapters: 0, on_paragraphs: 0, replies: 0 };
  readonly #stars = [0, 0, 0, 0, 0];
  #characters = 0;

  addChapter(book: string, chapter: string, paragraphs: Map<string, number>): void {
    const chapters = this.#books.get(book) ?? new Map<string, number>();
    this.#books.set(book, chapters);
    chapters.set(chapter, (chapters.get(chapter) ?? 0) + total(paragraphs.values()));
    const inside = [...paragraphs].filter(([id]) => !id.startsWith("-"));
    this.#outside += total(paragraphs.values()) - total(inside.map(([, count]) => count));
    addByTenths(this.#alongChapter, inside);
  }

  addComment([, user, level, characters, stars]: CommentLine): void {
    this.#users.add(user);
    this.#levels[level]++;
    this.#characters += characters;
    if (stars > 0) this.#stars[stars - 1]++;
  }

  prior(): Omit<CommentPrior, "source_id" | "site"> {
    const alongBook: number[] = Array(10).fill(0);
    for (const chapters of this.#books.values()) addByTenths(alongBook, [...chapters]);
    const counts = [...this.#books.values()].flatMap((chapters) => [...chapters.values()]);
    const bands = new Map<number, number>();
    for (const band of counts.map(bandOf)) bands.set(band, (bands.get(band) ?? 0) + 1);
    const users = this.#users.size;
    const mean_characters = hundredths(this.#characters / total(Object.values(this.#levels)));
    return {
      books: this.#books.size,
      chapters: counts.length,
      paragraph_comments: total(counts),
      outside_paragraphs: this.#outside,
      per_chapter: [...bands]
        .sort(([a], [b]) => a - b)
        .map(([from_comments, chapters]) => ({ from_comments, chapters })),
      along_chapter: this.#alongChapter,
      along_book: alongBook,
      written: users < LEAST_PEOPLE ? null : { users, ...this.#levels, mean_characters, stars: this.#stars },
    };
  }
}

/** In the order of their ids, each count goes to the tenth that its middle lies in. */
function addByTenths(tenths: number[], counts: [id: string, count: number][]): void {
  counts.sort(([a], [b]) => a.length - b.length || compareText(a, b));
  for (const [at, [, count]] of counts.entries())
    tenths[Math.floor((10 * (at + 0.5)) / counts.length)] += count;
}
