// Which of a Goodreads source's books are the build's own novels, and who gave those how many stars.
import type { Rating } from "../../../schemas/reality.ts";
import type { Fields } from "../../io/formats/fields.ts";
import type { RecordSink } from "../../io/formats/records.ts";
import { idOf } from "../../io/formats/values.ts";
import type { ParseInput } from "../parsed.ts";
import { numberLimits } from "./number-rows.ts";
import { libraryRow, ratingRow } from "./reader-shapes.ts";
import { isLibrary } from "./roles.ts";

export type ListedBook = { id: string; titles: string[]; author: string };

/** Hands on each book of a list, under the id that ratings know it by. */
export function bookSink(take: (book: ListedBook) => void): RecordSink {
  return {
    add(fields) {
      // goodbooks' first edition calls its own id `id`, and Goodreads' `book_id`.
      const column = "id" in fields && !("goodreads_book_id" in fields) ? "id" : "book_id";
      const { title, original_title, authors = fields.author } = fields;
      take({
        id: idOf(fields[column], column),
        titles: [title, original_title].flatMap(wordsOf),
        author: [authors].flat().flatMap(wordsOf).join("; "),
      });
    },
  };
}

/** A title such as 1984 may be a number. */
function wordsOf(value: Fields[string]): string[] {
  return (typeof value === "string" && value.trim() !== "") || typeof value === "number"
    ? [String(value)]
    : [];
}

/** Hands on the ratings of `novels`, which has a novel's id for each book's. A person is named by their id in the file. */
export function ratingSink(
  { file, layout }: ParseInput,
  novels: Map<string, string>,
  take: (rating: Rating) => void,
): RecordSink {
  function add(person: string, book: string, rating: number): void {
    const novel_id = novels.get(book);
    if (novel_id !== undefined && rating > 0) take({ person, novel_id, rating });
  }
  if (isLibrary(layout)) {
    return {
      add(fields) {
        const { book, rating } = libraryRow(fields);
        add(file.sha256, book, rating);
      },
    };
  }
  const { columns } = layout;
  const maxima = numberLimits(columns);
  const [userAt, bookAt, ratingAt] = ["user_id", "book_id", "rating"].map((name) =>
    columns.lastIndexOf(name),
  );
  const numbered = new Set([...novels.keys()].map(Number));
  return {
    add(fields) {
      const { user, book, rating } = ratingRow(fields);
      add(user, book, rating);
    },
    numbers: maxima && {
      maxima,
      add(values, rows) {
        for (let at = 0, end = rows * columns.length; at < end; at += columns.length) {
          const rating = values[at + ratingAt];
          if (rating > 0 && numbered.has(values[at + bookAt]))
            add(String(values[at + userAt]), String(values[at + bookAt]), rating);
        }
      },
    },
  };
}
