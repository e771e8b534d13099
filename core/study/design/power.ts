// How many people a study needs, if they are like the simulated readers.
import { sampleStandardDeviation } from "simple-statistics";
import type { PilotAgent } from "../../../schemas/pilot.ts";
import { Channel, Draws, streamOf } from "../../math/draws.ts";
import { average, hundredths } from "../../math/numbers.ts";
import { simulateStudy } from "./actor.ts";
import { contrastsOf } from "./flow.ts";
import { minutesLeft } from "./minutes.ts";
import { DEVIATIONS, EVEN, meanOf, peopleNeeded, sharesOf, verdictOf } from "./results.ts";
import type { Shelf } from "./shelf.ts";

const SIZES = [20, 30, 40, 80];
const STUDIES = 1_000;

export type Power = {
  simulated_readers: number;
  minutes: number;
  /** The first is the main contrast. `share` is that of the direct choices which `agent` wins. */
  comparisons: { agent: PilotAgent; over: PilotAgent; share: number; people: number | null }[];
  /** For the main contrast: the share of studies that settle it, and the least share that four in five would. */
  sizes: { people: number; settled: number; least_share: number }[];
};

export function powerOf(shelf: Shelf, readers: number): Power {
  const { agents, seed } = shelf.design;
  const [courses, contrasts] = [simulateStudy(shelf, readers), contrastsOf(agents)];
  const comparisons = contrasts.map(([agent, over]) => {
    const shares = sharesOf([agent, over], courses);
    const needed = peopleNeeded(shares);
    // With fewer choices than contrasts, a reader meets only some of them.
    const people = needed && Math.ceil((needed * readers) / shares.length);
    return { agent, over, share: hundredths(average(shares)), people };
  });
  const main = courses.map((course) => sharesOf(contrasts[0], [course]));
  const shares = main.flat();
  const truth = average(shares) > EVEN ? "better" : "worse";
  const sizes = SIZES.map((people) => {
    let settled = 0;
    for (let study = 0; study < STUDIES; study++) {
      const draws = new Draws(streamOf(seed, "pilot power"), study);
      const sample = Array.from({ length: people }, (_, at) => main[draws.below(readers, at, Channel.audit)]);
      settled += Number(verdictOf(meanOf(sample.flat())) === truth);
    }
    const lead =
      (DEVIATIONS * sampleStandardDeviation(shares)) / Math.sqrt((people * shares.length) / readers - 2);
    return {
      people,
      settled: hundredths(settled / STUDIES),
      least_share: hundredths(Math.min(1, EVEN + lead)),
    };
  });
  return { simulated_readers: readers, minutes: minutesLeft(shelf), comparisons, sizes };
}
