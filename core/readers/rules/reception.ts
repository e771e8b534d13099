// Readers who are already calibrated read one text. Nothing is fitted, and a reader's luck does not depend on the text.
import type { Calibration } from "../../../schemas/calibration.ts";
import type { Language } from "../../../schemas/common.ts";
import { stanceOn, type Tag } from "../../../schemas/feedback.ts";
import { type ChapterText, chapterId, isStory, type LibraryNovel } from "../../../schemas/novels.ts";
import type { ChapterReception, LeavingReason, Reception } from "../../../schemas/read.ts";
import { Draws, streamOf } from "../../math/draws.ts";
import { argMax, sumOf, tenThousandths, total } from "../../math/numbers.ts";
import { describeNovel } from "../../text/features/describe.ts";
import { NO_WORK } from "./edition.ts";
import { type ReaderModel, readerModel } from "./model.ts";
import { type RuleTurn, Session } from "./session.ts";

export type NovelText = { title: string; language: Language; complete: boolean; chapters: ChapterText[] };
export type Readership = { seed: number; calibration: Calibration };

const COMMENTS_KEPT = 5;

type Tally = {
  stars: number;
  staying: number;
  left: Map<LeavingReason, number>;
  tags: Map<Tag, number>;
  comments: Set<string>;
};

export function receptionOf(
  text: NovelText,
  { seed, calibration }: Readership,
  readers: number,
  perceived = describeNovel(text, text.chapters),
): Reception {
  const described = perceived.map((traits, at) => ({
    chapter_id: chapterId("text", at + 1),
    novel_id: "text",
    index: at + 1,
    ...traits,
  }));
  const story = described.filter(isStory);
  const novel = unreleased(text, story);
  // They are drawn as a release's readers are, and are none of those in its rows.
  const [model, stream] = [readerModel(calibration), streamOf(seed, "read")];
  const tallies = story.map(
    (): Tally => ({ stars: 0, staying: 0, left: new Map(), tags: new Map(), comments: new Set() }),
  );
  const people = Array.from({ length: readers }, (_, reader) => {
    const draws = new Draws(stream, reader);
    const seat = { calibration, novel, split: "train", turns: story.length, draws, staying: true } as const;
    return readThrough(new Session(model, seat), tallies);
  });
  const named = ({ index }: { index: number }) => ({ index, title: text.chapters[index - 1].title });
  const chapters = tallies.map(
    ({ stars, staying, left, tags, comments }, at): ChapterReception => ({
      ...named(story[at]),
      mean_rating: tenThousandths(stars / readers),
      still_reading: tenThousandths(staying / readers),
      left: ranked(left, (share) => tenThousandths(share / readers)),
      craft: story[at].craft,
      tags: ranked(tags, (count) => count),
      comments: [...comments],
    }),
  );
  const summary = (some: Person[]) => ({
    readers: some.length,
    mean_rating: tenThousandths(sumOf(some, ({ rating }) => rating) / some.length),
  });
  const kinds = model.prototypes
    .map(({ name }) => [name, summary(people.filter(({ prototype }) => prototype === name))] as const)
    .filter(([, kind]) => kind.readers > 0);
  return {
    title: text.title,
    language: text.language,
    ...summary(people),
    finished: chapters[chapters.length - 1].still_reading,
    prototypes: Object.fromEntries(kinds),
    ratings: people.map(({ rating }) => tenThousandths(rating)),
    skipped: described.filter((chapter) => !isStory(chapter)).map(named),
    chapters,
  };
}

function unreleased(
  { title, language, complete }: NovelText,
  chapters: LibraryNovel["chapters"],
): LibraryNovel {
  return {
    novel_id: "text",
    work_id: NO_WORK,
    title,
    author: "",
    language,
    complete,
    chapter_count: chapters.length,
    has_text: true,
    license_class: "",
    source_ref: { source_id: "", file: "", sha256: "", locator: "" },
    chapters,
  };
}

type Person = { prototype: string; rating: number };

/** The reader reads to the end. Their chance of still being there stands for leaving, which has far less noise. */
function readThrough(session: Session, tallies: Tally[]): Person {
  let present = 1;
  const stars = tallies.map((tally, at) => {
    const turn = session.read({ chapter: session.novel.chapters[at] });
    const { judgement, speech } = turn.reaction;
    const { tags, comment } = turn.observed.observed_feedback.explicit;
    add(tally.left, reasonOf(session.model, turn), present * (1 - turn.stayChance));
    present *= turn.stayChance;
    tally.staying += present;
    tally.stars += judgement.stars;
    for (const tag of tags) add(tally.tags, tag, 1);
    if (comment && speech?.comment === "to_the_point" && tally.comments.size < COMMENTS_KEPT)
      tally.comments.add(comment);
    return judgement.stars;
  });
  return { prototype: session.traits.prototype, rating: total(stars) / stars.length };
}

/** What took most from the chapter's utility. It is the truth, which the reader may never have said. */
function reasonOf({ parameters: p }: ReaderModel, { reaction: { felt } }: RuleTurn): LeavingReason {
  const { effects, flaws, confusion, overexposure, broken } = felt.appraisal;
  const axis = argMax(effects.map((effect) => -effect));
  const losses: [LeavingReason, number][] = [
    ["no_complaint", p.noticeable_state],
    [flaws.worst ?? "no_complaint", flaws.cost],
    [stanceOn(axis, felt.stimulus.levels[axis] > 0, false).tag, -effects[axis]],
    ["confusing", p.confusion_weight * confusion],
    ["repetitive", p.overexposure_weight * overexposure],
    ["thread_dropped", p.broken_weight * (broken?.strength ?? 0)],
  ];
  return losses[argMax(losses.map(([, loss]) => loss))][0];
}

function add<Key>(counts: Map<Key, number>, key: Key, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

/** The greatest first, without those that are shown as 0. */
function ranked<Key extends string>(
  counts: Map<Key, number>,
  shown: (count: number) => number,
): Partial<Record<Key, number>> {
  const entries = [...counts].sort((a, b) => b[1] - a[1]).map(([key, count]) => [key, shown(count)]);
  return Object.fromEntries(entries.filter(([, count]) => count !== 0));
}
