import { isForFitting } from "../../core/checks/reality/sample.ts";
import { levelsOf } from "../../core/feedback/levels.ts";
import { Draws, streamOf } from "../../core/math/draws.ts";
import { clamp, dot } from "../../core/math/numbers.ts";
import { randomNovel } from "../simulation/library.ts";

/** Thirty novels of one chapter, three by each author. With `alike`, an author's novels have the same features. */
export function shelf(alike = false) {
  return Array.from({ length: 30 }, (_, number) => {
    const [novel, author] = [randomNovel(number, 1), Math.floor(number / 3)];
    if (alike) novel.chapters[0].content_features = randomNovel(author, 1).chapters[0].content_features;
    return { ...novel, author: `Ann ${"bcdfghjklm"[author]}ey` };
  });
}

/** Ratings from a model that is not the simulator's. The sizes are deviations, in stars. */
export function madeUpRatings(
  novels,
  { people = 200, each = 12, bias = 0.4, book = 0.3, taste = 0, fans = 0, noise = 0.6 },
) {
  const stream = streamOf(0, "made-up people");
  const books = new Draws(streamOf(0, "made-up books"), 0);
  return Array.from({ length: people }, (_, number) => {
    const [draws, person] = [new Draws(stream, number), `person-${number}`];
    const weights = Array.from({ length: 8 }, (_, axis) => taste * draws.normal(0, 0, axis));
    const picks = [...novels.keys()].sort((a, b) => draws.uniform(a, 1) - draws.uniform(b, 1)).slice(0, each);
    return picks.map((at) => {
      const { novel_id, chapters } = novels[at];
      const score =
        bias * draws.normal(0, 2) +
        book * books.normal(at, 0) +
        dot(weights, levelsOf(chapters[0].content_features)) +
        fans * draws.normal(Math.floor(at / 3), 3) +
        noise * draws.normal(at, 4);
      const rating = clamp(Math.round(3 + score), 1, 5);
      return { person, novel_id, rating, ...(isForFitting(person) && { fit: true }) };
    });
  }).flat();
}
