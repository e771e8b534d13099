// Who gave which novel how many stars, laid out for the statistics. People and their simulated twins have one each.
import type { ContentFeatures, LibraryNovel } from "../../../schemas/novels.ts";
import type { Rating } from "../../../schemas/reality.ts";
import { compareText, sha256 } from "../../digest.ts";
import { levelsOf, perAxis } from "../../feedback/levels.ts";
import { groupsOf } from "../../groups.ts";
import { sumOf } from "../../math/numbers.ts";
import { authorKeys } from "../../text/authors.ts";
import { RatingSample } from "./sample.ts";

/** The work on one person grows with the square of their ratings, and so would their say in the result. */
const MAX_RATINGS_A_PERSON = 50;

export type Book = {
  novel: LibraryNovel;
  /** Shared by the novels of one author, and by the editions of one work. */
  author: number;
  /** The mean over its chapters. */
  features: ContentFeatures;
  /** The same in deviations, from the mean of the panel's books. */
  levels: number[];
};

/** `book` is a position in `books`. */
export type BookRating = { book: number; value: number };

/** Nobody knows in which order a person read, so their ratings are in a random one. */
export type Panel = { books: Book[]; people: BookRating[][] };

/** Those of the sample that are about these novels. */
export function usableRatings(ratings: Iterable<Rating>, novels: LibraryNovel[]): Rating[] {
  const known = new Set(novels.map(({ novel_id }) => novel_id));
  const sample = new RatingSample();
  for (const rating of ratings) if (known.has(rating.novel_id)) sample.add(rating);
  return sample.ratings();
}

/** `ratings` are from `usableRatings`. */
export function panelOf(ratings: Rating[], novels: LibraryNovel[]): Panel {
  const rated = new Set(ratings.map(({ novel_id }) => novel_id));
  const books = booksOf(novels.filter(({ novel_id }) => rated.has(novel_id)));
  const positions = new Map(books.map(({ novel }, book) => [novel.novel_id, book]));
  const people = new Map<string, (BookRating & { order: string })[]>();
  for (const { person, novel_id, rating } of ratings) {
    const order = sha256(`order:${person}:${novel_id}`);
    const one = { book: positions.get(novel_id) ?? 0, value: Math.round(rating), order };
    people.get(person)?.push(one) ?? people.set(person, [one]);
  }
  return {
    books,
    people: [...people.values()].map((rated) =>
      rated.sort((a, b) => compareText(a.order, b.order)).slice(0, MAX_RATINGS_A_PERSON),
    ),
  };
}

function booksOf(novels: LibraryNovel[]): Book[] {
  const authors: number[] = [];
  const groups = groupsOf(novels.map(({ author, work_id }) => [...authorKeys(author), work_id]));
  for (const [author, group] of groups.entries()) for (const book of group) authors[book] = author;
  const features = novels.map(({ chapters }) =>
    perAxis((_, axis) => sumOf(chapters, ({ content_features }) => content_features[axis]) / chapters.length),
  );
  const centre = levelsOf(perAxis((_, axis) => sumOf(features, (one) => one[axis]) / novels.length));
  return novels.map((novel, book) => ({
    novel,
    author: authors[book],
    features: features[book],
    levels: levelsOf(features[book]).map((level, axis) => level - centre[axis]),
  }));
}

export function withValues(
  { books, people }: Panel,
  revalue: (one: BookRating, person: number, at: number) => number,
): Panel {
  return {
    books,
    people: people.map((rated, person) =>
      rated.map((one, at) => ({ book: one.book, value: revalue(one, person, at) })),
    ),
  };
}

/** A book's mean is drawn towards that of all books as if by this many more ratings. */
const PRIOR_RATINGS = 10;

/** Each rating less what other people made of that book. */
export function residualsOf(panel: Panel): Panel {
  const all = panel.people.flat();
  const mean = sumOf(all, ({ value }) => value) / all.length;
  const books = panel.books.map(() => ({ sum: PRIOR_RATINGS * mean, count: PRIOR_RATINGS }));
  for (const { book, value } of all) {
    books[book].sum += value;
    books[book].count++;
  }
  return withValues(panel, ({ book, value }) => value - (books[book].sum - value) / (books[book].count - 1));
}
