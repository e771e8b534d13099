import { BadRecord } from "../../io/formats/faults.ts";
import type { Fields } from "../../io/formats/fields.ts";
import { countOf, idOf, isMissing, smallNumberOf, textOf } from "../../io/formats/values.ts";
import { inBatches } from "../batches.ts";
import type { Shape } from "../kind.ts";

export type BookLine = [qidian: string, webnovel: string];
export type CountLine = [book: string, chapter: string, paragraph: string, comments: number];
export type Level = "on_books" | "on_chapters" | "on_paragraphs" | "replies";
/** No word of the comment gets this far. `stars` is 0 where there are none. */
export type CommentLine = [book: string, user: string, level: Level, characters: number, stars: number];

export const bookList: Shape = {
  name: "book_list",
  needs: ["qidian_book_id", "webnovel_book_id"],
  open: inBatches(
    (fields): BookLine => [optionalId(fields, "qidian_book_id"), optionalId(fields, "webnovel_book_id")],
  ),
};

export const comments: Shape = {
  name: "comments",
  needs: ["review_id", "content", "user_id"],
  confidential: true,
  grantedOnly: true,
  open: inBatches((fields): CommentLine => {
    const level = levelOf(fields);
    const score = fields.totalscore ?? fields.total_score;
    const stars = level !== "on_books" || isMissing(score) ? 0 : smallNumberOf(score);
    if (!(stars === 0 || (stars >= 1 && stars <= 5)))
      throw new BadRecord("totalscore is not a number from 1 to 5");
    const characters = [...textOf(fields.content, "content").replace(/\r\n/g, "\n").normalize().trim()]
      .length;
    return [
      optionalId(fields, "book_id"),
      idOf(fields.user_id, "user_id"),
      level,
      characters,
      Math.round(stars),
    ];
  }),
};

export const paragraphCounts: Shape = {
  name: "paragraph_counts",
  needs: ["book_id", "chapter_id", "paragraph_id"],
  fits: (columns) => columns.includes("review_num") || columns.includes("review_amount"),
  open: inBatches(
    (fields, { file }): CountLine => [
      idOf(fields.book_id, "book_id"),
      numberedId(fields, "chapter_id"),
      numberedId(fields, "paragraph_id"),
      countOf(fields.review_num ?? fields.review_amount, "the count of comments", file.settings.decimal),
    ],
  ),
};

function levelOf(fields: Fields): Level {
  const has = (column: string): boolean => !["", "0"].includes(optionalId(fields, column));
  // One of the corpus's files misspells it.
  if (has("source_review_id") || has("source_reveiw_id")) return "replies";
  if (!isMissing(fields.paragraph_id)) return "on_paragraphs";
  return has("chapter_id") ? "on_chapters" : "on_books";
}

function optionalId(fields: Fields, column: string): string {
  return isMissing(fields[column]) ? "" : idOf(fields[column], column);
}

/** They give the order, and may be too long for a number. */
function numberedId(fields: Fields, column: string): string {
  const id = idOf(fields[column], column).replace(/\.0+$/, "");
  if (/^-?\d+$/.test(id)) return BigInt(id).toString();
  throw new BadRecord(`${column} is not a whole number`);
}
