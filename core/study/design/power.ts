// How many people a study needs, if they are like the simulated readers.
import { sampleCorrelation, sampleStandardDeviation } from "simple-statistics";
import type { PilotAgent, Step } from "../../../schemas/pilot.ts";
import { Channel, Draws, streamOf } from "../../math/draws.ts";
import { average, hundredths, tenThousandths } from "../../math/numbers.ts";
import { kendallTau } from "../../math/statistics.ts";
import { Actor, castOf, simulateStudy } from "./actor.ts";
import { drawsOf } from "./flow.ts";
import { nextPair, tastesFrom } from "./pairs.ts";
import { agreementOf, meansOf, scoresOf } from "./results.ts";
import type { Shelf } from "./shelf.ts";

/** The normal quantiles of a two-sided 5% test and of 80% power, added. */
const DEVIATIONS = 1.96 + 0.8416;
const SIZES = [24, 30, 40, 80];
const STUDIES = 200;
const PAIR_READERS = 300;

export type Power = {
  simulated_readers: number;
  agents: { agent: PilotAgent; stars: number }[];
  /** `people` is null where there is no difference to find. */
  comparisons: { better: PilotAgent; worse: PilotAgent; stars: number; people: number | null }[];
  /** The share of studies that give the simulator's whole order, and whose interval for τ lies above zero. */
  sizes: { people: number; same_order: number; agrees: number }[];
  /** The accuracy of taste after the study's number of random pairs, and the chosen pairs that reach it. */
  pairs: { accuracy: number; random: number; chosen: number | null } | null;
};

export function powerOf(shelf: Shelf, readers: number): Power {
  const { agents, seed } = shelf.design;
  const scores = scoresOf(agents, simulateStudy(shelf, readers));
  const means = meansOf(scores);
  const ranked = [...agents.keys()].sort((a, b) => means[b] - means[a]);
  const comparisons = ranked.flatMap((better, place) =>
    ranked.slice(place + 1).map((worse) => {
      const stars = means[better] - means[worse];
      const spread = sampleStandardDeviation(scores.map((own) => own[better] - own[worse]));
      // The 2 allows for the spread being estimated too.
      const people = stars > 0 ? Math.ceil(((DEVIATIONS * spread) / stars) ** 2) + 2 : null;
      return { better: agents[better], worse: agents[worse], stars: hundredths(stars), people };
    }),
  );
  const sizes = SIZES.map((people) => {
    const studies = Array.from({ length: STUDIES }, (_, study) => {
      const draws = new Draws(streamOf(seed, "pilot power"), study);
      return Array.from(
        { length: people },
        (_, person) => scores[draws.below(scores.length, person, Channel.audit)],
      );
    });
    const share = (holds: (study: number[][]) => boolean): number =>
      hundredths(studies.filter(holds).length / STUDIES);
    return {
      people,
      same_order: share((study) => kendallTau(meansOf(study), means) === 1),
      agrees: share((study) => agreementOf(study, means).verdict === "agrees"),
    };
  });
  return {
    simulated_readers: scores.length,
    agents: ranked.map((agent) => ({ agent: agents[agent], stars: hundredths(means[agent]) })),
    comparisons,
    sizes,
    pairs: shelf.design.pairs > 0 ? pairsSaved(shelf) : null,
  };
}

/** Accuracy is the mean correlation, over the axes, between a reader's true tastes and those inferred. */
function pairsSaved(shelf: Shelf): Power["pairs"] {
  const [cast, { pairs }] = [castOf(shelf, "pilot pairs"), shelf.design];
  const [random, chosen] = [1, undefined].map((weighed) => {
    const curves = Array.from({ length: PAIR_READERS }, (_, seat) => {
      const [actor, steps] = [new Actor(shelf, cast, seat), [] as Step[]];
      return Array.from({ length: pairs }, () => {
        const passages = nextPair(shelf, steps, drawsOf(shelf, seat), weighed);
        steps.push({ kind: "pair", passages, answer: { choice: actor.choose(passages) } });
        return sampleCorrelation([...tastesFrom(shelf, steps).mean], actor.tastes);
      });
    });
    return curves[0].map((_, at) => average(curves.map((curve) => curve[at])));
  });
  const accuracy = random[pairs - 1];
  return {
    accuracy: tenThousandths(accuracy),
    random: pairs,
    chosen: chosen.findIndex((own) => own >= accuracy) + 1 || null,
  };
}
