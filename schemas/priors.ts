import * as z from "zod";
import { Count } from "./common.ts";
import { byAxis } from "./novels.ts";

export const Aspect = z.enum(["pacing", "characters", "world", "consistency"]);
export type Aspect = z.infer<typeof Aspect>;

export const RatingPrior = z.strictObject({
  source_id: z.string(),
  id_set: z.string().describe("Which of the source's sets of user and book ids this row covers."),
  ratings: Count,
  unrated: Count,
  histogram: z.array(Count).length(5).describe("Ratings of one to five stars."),
  mean: z.number().nullable(),
  users: Count.describe("Users with a rating."),
  books: Count.describe("Books with a rating."),
  user_bias_sd: z.number().nullable(),
  book_bias_sd: z.number().nullable(),
  reviews: Count.describe("Reviews with text."),
  review_aspects: z.array(
    z.strictObject({
      aspect: Aspect,
      mentions: Count,
      share: z.number().describe("Of reviews with text."),
      rating_effect: z.number().nullable().describe("Mean rating with the aspect, less that without it."),
    }),
  ),
  shelf_funnel: z.strictObject({ to_read: Count, reading: Count, finished: Count, abandoned: Count }),
  catalog_histogram: z
    .array(Count)
    .length(5)
    .describe("The sum of the books' own histograms. It overlaps `histogram`, so never add the two."),
  counted_from: z
    .strictObject({ ratings: z.string(), reviews: z.string(), shelf_funnel: z.string() })
    .describe("The shape of file that gave each group of numbers, or an empty string."),
});
export type RatingPrior = z.infer<typeof RatingPrior>;

const TropeKind = z.enum(["tag", "genre", "freeform"]);

export const TropePrior = z.strictObject({
  name: z.string(),
  kind: TropeKind,
  definition: z.string().describe("An empty string where there is none or it is withheld."),
  novel_count: Count,
  mean_rating: z.number().nullable(),
  related: z.array(
    z.strictObject({
      name: z.string(),
      kind: TropeKind,
      novel_count: Count,
      lift: z.number(),
    }),
  ),
  axis_leanings: byAxis(z.number().min(-1).max(1)),
  source_ids: z.array(z.string()),
});
export type TropePrior = z.infer<typeof TropePrior>;

export const LengthPrior = z.strictObject({
  source_id: z.string(),
  language: z.string().describe("The source's own code in lower case, or an empty string."),
  works: Count,
  complete: Count,
  mean_words: z.number().nullable().describe("Of the works with a word count."),
  lengths: z
    .array(z.strictObject({ from_words: Count, works: Count, complete: Count }))
    .describe("Works with a word count, in bands that double. Empty bands are left out."),
});
export type LengthPrior = z.infer<typeof LengthPrior>;

const Tenths = z.array(Count).length(10);

export const CommentPrior = z.strictObject({
  source_id: z.string(),
  site: z.enum(["qidian", "webnovel", "unlisted"]).describe("Where the source's book list has the books."),
  books: Count,
  chapters: Count,
  paragraph_comments: Count.describe("The sum of the counts by paragraph."),
  outside_paragraphs: Count.describe("Those of them under a negative paragraph id."),
  per_chapter: z
    .array(z.strictObject({ from_comments: Count, chapters: Count }))
    .describe("Chapters by their comments, in bands that double. Empty bands are left out."),
  along_chapter: Tenths.describe("Comments in each tenth of a chapter's listed paragraphs."),
  along_book: Tenths.describe("Comments in each tenth of a book's listed chapters."),
  written: z
    .strictObject({
      users: Count,
      on_books: Count,
      on_chapters: Count,
      on_paragraphs: Count,
      replies: Count,
      mean_characters: z.number(),
      stars: z.array(Count).length(5).describe("Scores of books, rounded to one to five stars."),
    })
    .nullable()
    .describe("From the comments themselves. Null unless ten people or more wrote them."),
});
export type CommentPrior = z.infer<typeof CommentPrior>;
