// The shapes that describe books, with no reader in them.
import { BadRecord } from "../../io/formats/faults.ts";
import { countOf, type DecimalMark, idOf, isMissing, textOf } from "../../io/formats/values.ts";
import type { Shape } from "../kind.ts";
import { type Stage, stageOfShelf } from "./shelves.ts";
import { ID_SETS, tallying } from "./tallying.ts";

const HISTOGRAM = ["ratings_1", "ratings_2", "ratings_3", "ratings_4", "ratings_5"];
const BOOK_IDS = ["goodreads_book_id", "book_id", "id"];

/** goodbooks' books.csv. Books are keyed by Goodreads' id where there is one, as book_tags.csv has them. */
export const bookHistograms: Shape = {
  name: "book_histograms",
  needs: HISTOGRAM,
  idSet: () => ID_SETS.goodbooks,
  open: tallying((tally, { file }) => ({
    add(fields, where) {
      const column = BOOK_IDS.find((name) => name in fields);
      const book = column ? idOf(fields[column], column) : `${file.sha256}:${where().byte}`;
      const counts = HISTOGRAM.map((name) => countOf(fields[name], name, file.settings.decimal));
      for (const [i, count] of counts.entries()) {
        tally.sums.stars[i + 1] += count;
        tally.books.add(book, count, count * (i + 1));
      }
    },
  })),
};

/** UCSD's books. Hardly any lists the shelf "read", so its ratings stand for those who finished it. */
export const bookShelves: Shape = {
  name: "book_shelves",
  needs: ["book_id", "popular_shelves"],
  idSet: () => ID_SETS.ucsd,
  open: tallying(({ sums: { funnel } }, { file: { settings } }) => ({
    add({ book_id, popular_shelves, ratings_count }) {
      idOf(book_id, "book_id");
      const rated = isMissing(ratings_count) ? 0 : countOf(ratings_count, "ratings_count", settings.decimal);
      let read = 0;
      for (const [stage, count] of stagesOf(popular_shelves, settings.decimal)) {
        if (stage === "finished") read += count;
        else funnel[stage] += count;
      }
      funnel.finished += Math.max(rated, read);
    },
  })),
};

function stagesOf(shelves: unknown, decimal: DecimalMark): [Stage, number][] {
  if (isMissing(shelves)) return [];
  if (!Array.isArray(shelves)) throw new BadRecord("popular_shelves is not a list");
  const stages: [Stage, number][] = [];
  for (const shelf of shelves) {
    if (typeof shelf?.name !== "string") throw new BadRecord("one of popular_shelves has no name");
    const stage = stageOfShelf(shelf.name);
    if (stage) stages.push([stage, countOf(shelf.count, "a shelf's count", decimal)]);
  }
  return stages;
}

/** Titles and authors alone. They add nothing to a prior, and serve to find the build's own novels. */
export const bookList: Shape = {
  name: "book_list",
  needs: ["book_id", "title"],
  // With a reader in it, it may be ratings under a name that we do not know.
  fits: (columns) =>
    !columns.includes("user_id") && (columns.includes("author") || columns.includes("authors")),
  idSet: () => ID_SETS.goodbooks,
  open: tallying(() => ({ add: (fields) => void idOf(fields.book_id, "book_id") })),
};

export const bookTags: Shape = {
  name: "book_tags",
  needs: ["goodreads_book_id", "tag_id", "count"],
  idSet: () => ID_SETS.goodbooks,
  open: tallying((tally, { file }) => ({
    add(fields) {
      const book = idOf(fields.goodreads_book_id, "goodreads_book_id");
      const tag = idOf(fields.tag_id, "tag_id");
      const count = countOf(fields.count, "count", file.settings.decimal);
      tally.books.add(book, 1, 0);
      tally.tags.add(tag, count, 0);
    },
  })),
};

export const tagNames: Shape = {
  name: "tag_names",
  needs: ["tag_id", "tag_name"],
  idSet: () => ID_SETS.goodbooks,
  open: tallying((tally) => ({
    add(fields) {
      const tag = idOf(fields.tag_id, "tag_id");
      const stage = stageOfShelf(textOf(fields.tag_name, "tag_name"));
      if (stage) tally.sums.tagStages.push([tag, stage]);
    },
  })),
};
