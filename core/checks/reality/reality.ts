// The reality check: the same statistics of people's ratings, and of simulated readers' ratings of the same novels.

import type { Calibration } from "../../../schemas/calibration.ts";
import { LEAST_PEOPLE } from "../../../schemas/personal.ts";
import type { Comparison, LearnerOrder, Rating, Reality, TasteGain } from "../../../schemas/reality.ts";
import { Bootstrap, type Statistic } from "../../math/bootstrap.ts";
import { tenThousandths, total } from "../../math/numbers.ts";
import { kendallTau } from "../../math/statistics.ts";
import { defaultParameters } from "../../readers/rules/parameters.ts";
import type { World } from "../../readers/rules/simulation.ts";
import { agreementOf, varianceShare } from "./differences.ts";
import { FITTED_ON_PEOPLE } from "./fit.ts";
import { type BookRating, type Panel, panelOf, usableRatings } from "./panel.ts";
import { REPLAYED, replay } from "./replay.ts";
import { shuffled, tasteGainOf } from "./taste-gain.ts";
import { BY_NOVEL, byAuthor, type Grouping, knowing, leavingOut, type Trial } from "./trials.ts";
import { twinsOf } from "./twins.ts";

const CURVE = [3, 5, 10];
const SHUFFLES = 20;

/** The three panels have the same people, or their twins, in the same places. */
type Sides = { people: Panel; simulated: Panel; unfitted?: Panel; bootstrap: Bootstrap };

/**
 * Aggregates only, and undefined for fewer than ten people. Ratings may come in any order. Those of other novels than
 * the world's are passed over, and several of one novel by one person count as their mean.
 */
export function realityOf(all: Iterable<Rating>, world: World): Reality | undefined {
  const ratings = usableRatings(all, world.novels);
  const candidates = world.calibration.parameters.filter(
    ({ name, origin }) => origin === "fitted" && FITTED_ON_PEOPLE.some((other) => other === name),
  );
  // Without a fit to people, the bias may still have been fitted to a source's totals.
  const fitted = candidates.some(({ name }) => name === "taste_weight") ? candidates : [];
  const heldOut = fitted.length > 0 ? ratings.filter(({ fit }) => !fit) : ratings;
  const people = panelOf(heldOut, world.novels);
  if (people.people.length < LEAST_PEOPLE) return undefined;

  const sides: Sides = {
    people,
    simulated: twinsOf(people, world, "twin").stars,
    unfitted: fitted.length > 0 ? twinsOf(people, asAssumed(world), "twin").stars : undefined,
    bootstrap: new Bootstrap(people.people.length),
  };
  const bothWays = <T>(measure: (groupOf: Grouping) => T): T & { by_author: T } => ({
    ...measure(BY_NOVEL),
    by_author: measure(byAuthor(people.books)),
  });
  return {
    matched_novels: new Set(ratings.map(({ novel_id }) => novel_id)).size,
    people: new Set(ratings.map(({ person }) => person)).size,
    ratings: ratings.length,
    fitted,
    compared: { people: people.people.length, ratings: people.people.flat().length },
    agreement: compare(sides, agreementOf),
    variance: {
      person: compare(sides, (panel) => varianceShare(panel, "person")),
      book: compare(sides, (panel) => varianceShare(panel, "book")),
      rest: compare(sides, (panel) => varianceShare(panel, "rest")),
    },
    taste_gain: bothWays((groupOf) => compareGains(sides, (own) => leavingOut(own, groupOf))),
    taste_curve: CURVE.map((after) => ({
      after,
      ...bothWays((groupOf) => compareGains(sides, (own) => knowing(after, own, groupOf))),
    })),
    learners: bothWays((groupOf) => compareLearners(sides, groupOf, world.calibration)),
  };
}

function asAssumed(world: World): World {
  const isFitted = ({ name }: { name: string }): boolean => FITTED_ON_PEOPLE.some((other) => other === name);
  const kept = world.calibration.parameters.filter((parameter) => !isFitted(parameter));
  const parameters = [...kept, ...defaultParameters(world.regime).filter(isFitted)];
  return { ...world, calibration: { ...world.calibration, parameters } };
}

function compare({ bootstrap, ...panels }: Sides, measure: (panel: Panel) => Statistic): Comparison {
  const statistic = measure(panels.people);
  const [people, simulated] = [bootstrap.estimate(statistic), bootstrap.estimate(measure(panels.simulated))];
  return {
    based_on: people.value === null ? null : statistic.basedOn,
    people: people.value,
    people_interval: people.interval,
    simulated: simulated.value,
    simulated_interval: simulated.interval,
    unfitted: panels.unfitted ? bootstrap.value(measure(panels.unfitted)) : null,
  };
}

function compareGains(sides: Sides, trialsOf: (rated: BookRating[]) => Trial[]): TasteGain {
  const measure = (panel: Panel): Statistic => tasteGainOf(panel, trialsOf);
  const gains = Array.from({ length: SHUFFLES }, (_, shuffle) =>
    sides.bootstrap.value(measure(shuffled(sides.people, shuffle))),
  ).filter((gain) => gain !== null);
  return {
    ...compare(sides, measure),
    shuffled: gains.length > 0 ? tenThousandths(total(gains) / gains.length) : null,
    shuffled_range: gains.length > 0 ? [Math.min(...gains), Math.max(...gains)] : null,
  };
}

function compareLearners(sides: Sides, groupOf: Grouping, calibration: Calibration): LearnerOrder {
  const { people, simulated, unfitted, bootstrap } = sides;
  const scores = new Map(
    [people, simulated, unfitted].map((panel) => [
      panel,
      panel ? REPLAYED.map((learner) => replay(panel, groupOf, learner, calibration)) : [],
    ]),
  );
  const scoresOn = (panel: Panel): Statistic[] => scores.get(panel) ?? [];
  const tau = bootstrap.estimate({
    basedOn: Math.min(scoresOn(people)[0].basedOn, scoresOn(simulated)[0].basedOn),
    at(weights) {
      const orderOn = (panel: Panel): number[] => scoresOn(panel).map(({ at }) => at(weights));
      return kendallTau(orderOn(people), orderOn(simulated));
    },
  });
  return {
    agents: REPLAYED.map(({ name }, at) => ({ name, ...compare(sides, (panel) => scoresOn(panel)[at]) })),
    kendall_tau: tau.value,
    kendall_tau_interval: tau.interval,
  };
}
