// Changes one thing about a turn, and sees whether the expected rating moves as the simulator's does.
import type { Language } from "../../../schemas/common.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import type { Counterfactuals } from "../../../schemas/metrics.ts";
import type { ChapterFacts } from "../../../schemas/novels.ts";
import { type Arena, Match } from "../../loop/arena.ts";
import { Channel } from "../../math/draws.ts";
import { average, dot, figure } from "../../math/numbers.ts";
import { correlation } from "../../math/statistics.ts";
import type { Chapter } from "../../readers/learned/chapter-inputs.ts";
import { STARS } from "../../readers/learned/feedback-inputs.ts";
import { Follower, type Predictor } from "../../readers/learned/predictor.ts";
import { ratingChances } from "../../readers/rules/chances.ts";
import { Session } from "../../readers/rules/session.ts";

const CHANGES = ["another_chapter", "another_reader", "another_history"] as const;

/** What a predictor is shown, and the stars that the simulator expects. */
type Scene = { language: Language; history: ObservedEvent[]; chapter: Chapter; stars: number };

export type Variations = Record<"usual" | (typeof CHANGES)[number], Scene>;

function sceneOf(session: Session, read: ChapterFacts[], next: ChapterFacts): Scene {
  const history = read.map((chapter) => session.step({ chapter }).observed);
  const score = session.utilityOf({ chapter: next }) + session.traits.ratingBias + session.traits.novelNoise;
  return {
    language: session.novel.language,
    history,
    chapter: session.history.candidateOf(next),
    stars: dot(STARS, ratingChances(session.model, score)),
  };
}

/** The usual turn is a chapter after those before it. The other history is as many chapters from the book's end. */
export function variationsOf(arena: Arena, reader: number): Variations {
  const match = new Match(arena, reader);
  const { novel, turns, draws } = match.seat;
  const draw = (count: number, part: number): number => draws.below(count, 0, Channel.audit, part);
  const count = 1 + draw(turns, 0);
  const [read, next, later] = [
    novel.chapters.slice(0, count),
    novel.chapters[count],
    novel.chapters.slice(count + 1),
  ];
  const fresh = (seat = match.seat): Session => new Session(arena.readers.model, seat);
  return {
    usual: sceneOf(fresh(), read, next),
    another_chapter: sceneOf(fresh(), read, later[draw(later.length, 1)]),
    another_reader: sceneOf(fresh(match.stranger()), read, next),
    another_history: sceneOf(fresh(), [...read, ...later].slice(-count), next),
  };
}

/** With no predictor, the simulator's own expectation stands in for one. */
export function counterfactualsOf(all: Variations[], predictor?: Predictor): Counterfactuals {
  function expected({ language, history, chapter, stars }: Scene): number {
    if (!predictor) return stars;
    const follower = new Follower(predictor, language);
    for (const event of history) follower.observe(event);
    return dot(STARS, follower.stars(chapter));
  }
  const usual = all.map((scenes) => expected(scenes.usual));
  const scores = CHANGES.map((change) => {
    const moved = all.map((scenes, at) => expected(scenes[change]) - usual[at]);
    const real = all.map((scenes) => scenes[change].stars - scenes.usual.stars);
    // A prediction that does not move is right half of the time.
    const agrees = real.flatMap((by, at) => (by === 0 ? [] : (1 + Math.sign(by * moved[at])) / 2));
    return [
      change,
      { correlation: figure(correlation(moved, real)), same_direction: figure(average(agrees)) },
    ];
  });
  return Object.fromEntries(scores);
}
