// For each person, a simulated reader who reads the same novels. Nothing else about a twin comes from the person.

import { MAX_TURNS } from "../../../schemas/manifest.ts";
import type { LibraryNovel } from "../../../schemas/novels.ts";
import { streamOf } from "../../math/draws.ts";
import { judge } from "../../readers/rules/behave.ts";
import { bookOrder, newSession, type Session } from "../../readers/rules/session.ts";
import { simulationOf, type World } from "../../readers/rules/simulation.ts";
import { type Panel, withValues } from "./panel.ts";

/** The same ratings three ways: the chapters' mean utility, that with bias and noise, and that as stars. */
export type Twins = { utilities: Panel; scores: Panel; stars: Panel };

const wholeNovel = ({ chapters }: LibraryNovel): number => Math.min(MAX_TURNS, chapters.length);

/**
 * A twin reads to the end, and judges a novel as they would a chapter of its mean utility. Their scores are cut so
 * that twins give each number of stars as often as the people did. Another `population` gives other twins.
 */
export function twinsOf(panel: Panel, world: World, population: string): Twins {
  const simulation = simulationOf(world);
  const rated = panel.people.map((own, person) => {
    const lives = { ...simulation, stream: streamOf(world.seed, `${population} ${person}`) };
    let first: Session | undefined;
    return own.map(({ book }, at) => {
      const novels = [panel.books[book].novel];
      const session = newSession(lives, at, { novels, turns: wholeNovel, split: "train", first });
      first ??= session;
      let utility = 0;
      for (let turn = 0; turn < session.turns; turn++)
        utility += session.step(bookOrder(session)).utility / session.turns;
      return { utility, score: judge(simulation.model, session.traits, 0, utility).score, stars: 0 };
    });
  });
  const given = panel.people.flat().sort((a, b) => a.value - b.value);
  const ranked = rated.flat().sort((a, b) => a.score - b.score);
  for (const [rank, one] of ranked.entries()) one.stars = given[rank].value;
  const as = (field: "utility" | "score" | "stars"): Panel =>
    withValues(panel, (_, person, at) => rated[person][at][field]);
  return { utilities: as("utility"), scores: as("score"), stars: as("stars") };
}
