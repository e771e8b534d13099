// The stories of a study whose agents write.
import { AUTHOR, type Course, type Design, type Step } from "../../../schemas/pilot.ts";
import type { Seed } from "../../agents/writing/manuscript.ts";
import { History } from "../../readers/history.ts";
import { perceive } from "../../text/features/perceive.ts";
import { Cutter } from "../../text/passages.ts";
import { turnsIn } from "./agents.ts";
import { isClean } from "./cautions.ts";
import { novelOf } from "./flow.ts";
import type { Passage } from "./passages.ts";
import type { Shelf, Story } from "./shelf.ts";

/** From each novel's first passage. Where the author takes part, all that they would give must be fit to show. */
export function storiesFrom(passages: Passage[], { agents, turns, language }: Design): Story[] {
  const firsts = passages.filter(
    (passage) => passage === passages.find(({ novel }) => novel === passage.novel),
  );
  if (!agents.includes(AUTHOR)) return firsts.map((opening) => ({ opening, author: [] }));
  return firsts.flatMap((opening) => {
    const cutter = new Cutter(opening.rest(), language);
    const author = Array.from({ length: turns }, () => cutter.cut() ?? "");
    return author.every((text) => text !== "" && isClean(text)) ? { opening, author } : [];
  });
}

/** All of a reader's parts go on from one opening, so that liking the book favours no agent. */
export function storyFor({ design, writing }: Shelf, seat: number): Story {
  return novelOf({ design, novels: writing?.stories ?? [] }, seat);
}

export function seedFor(shelf: Shelf, seat: number): Seed {
  const { id, novel, paragraphs, facts } = storyFor(shelf, seat).opening;
  const first = { title: "", paragraphs };
  return { story_id: id, novel: { ...novel, chapters: [facts] }, first, opening: paragraphs.join("\n") };
}

/** The opening, and each passage of the reading. */
export function storySoFar(shelf: Shelf, { seat, steps }: Course, reading: number): string[] {
  return [seedFor(shelf, seat).opening, ...turnsIn(steps, reading).map(({ written = "" }) => written)];
}

/** The turn of an agent that gives one text, with no drafts to choose from. */
export function writtenTurn(shelf: Shelf, course: Course, reading: number, written: string): Step {
  const { facts } = storyFor(shelf, course.seat).opening;
  const before = storySoFar(shelf, course, reading);
  const [{ novel_id }, index] = [facts, before.length + 1];
  const history = new History([facts, ...turnsIn(course.steps, reading).map(({ chapter }) => chapter)]);
  const traits = perceive(written, [before.join("\n")], shelf.design.language);
  const chapter = history.candidateOf({
    chapter_id: `${novel_id}_passage${index}`,
    novel_id,
    index,
    ...traits,
  });
  return { kind: "turn", reading, offer: [], chapter, written, novel_id };
}
