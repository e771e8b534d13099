// What `read` says of a novel.
import type { Language } from "./common.ts";
import type { Tag } from "./feedback.ts";
import type { Craft } from "./novels.ts";

/** What weighed most on a reader who left. Some leave a chapter that had nothing wrong with it. */
export type LeavingReason = Tag | "no_complaint";

export type ChapterReception = {
  /** Its position in the novel, from 1, counting front matter. */
  index: number;
  title: string;
  /** Of all readers, as if none had left. */
  mean_rating: number;
  /** The share of readers who are expected to go on after it. */
  still_reading: number;
  /** The share of all readers who leave after it, by reason, the greatest first. */
  left: Partial<Record<LeavingReason, number>>;
  craft: Craft;
  /** How many readers gave each tag, the commonest first. */
  tags: Partial<Record<Tag, number>>;
  /** A few of those that are about the chapter. */
  comments: string[];
};

export type Reception = {
  title: string;
  language: Language;
  readers: number;
  /** Stars from 1 to 5, over all readers and chapters, as if none had left. */
  mean_rating: number;
  /** The last chapter's `still_reading`. */
  finished: number;
  /** Each kind of reader that was among them. */
  prototypes: Record<string, { readers: number; mean_rating: number }>;
  /** Each reader's mean rating. Reader n is the same for every text, so differences can be paired. */
  ratings: number[];
  /** Prefaces, notes and appendices, which nobody read. */
  skipped: { index: number; title: string }[];
  chapters: ChapterReception[];
};
