// How ESUS does on people's ratings, and whether it helps to train it on simulated readers first.
import { LEAST_PEOPLE } from "../../../schemas/personal.ts";
import type { LearnedOnPeople, Rating } from "../../../schemas/reality.ts";
import { Bootstrap, ratioOf } from "../../math/bootstrap.ts";
import { total } from "../../math/numbers.ts";
import { LAYOUT } from "../../readers/learned/layout.ts";
import { esus, type Predictor } from "../../readers/learned/predictor.ts";
import { baselinesOf, fitBaselines } from "../../readers/learned/training/baselines.ts";
import { type Example, exampleOf } from "../../readers/learned/training/example.ts";
import { trainFully } from "../../readers/learned/training/fit.ts";
import { ESUS_OBJECTIVE } from "../../readers/learned/training/objective.ts";
import { startingWeights, usualForecast } from "../../readers/learned/training/start.ts";
import { lossOn } from "../../readers/learned/training/surprise.ts";
import type { World } from "../../readers/rules/simulation.ts";
import { asChapter } from "./as-chapter.ts";
import { type Panel, panelOf, usableRatings } from "./panel.ts";
import { isForFitting } from "./sample.ts";

const EPOCHS = 12;
/** Of those who are not tested, one in this many is in the validation set. */
const VALIDATION_EVERY = 5;

/** A person's novels are the turns of one reading, in which nothing but ratings was logged. */
function examplesOf({ books, people }: Panel): Example[] {
  const chapters = books.map(asChapter);
  return people.map((rated) => {
    const events = rated.map(({ book, value: rating }, at) => ({
      ...chapters[book],
      turn: at + 1,
      observed_feedback: { explicit: { rating }, implicit: {} },
    }));
    return exampleOf({ language: books[rated[0].book].novel.language, events });
  });
}

/** Those who are tested are the ones whom the simulator is never fitted on. `simulated` are the release's weights. */
export async function learnedOnPeople(
  all: Rating[],
  { novels, seed }: World,
  simulated: Float32Array,
): Promise<LearnedOnPeople | undefined> {
  const ratings = usableRatings(all, novels);
  const [known, test] = [true, false].map((half) =>
    examplesOf(
      panelOf(
        ratings.filter(({ person }) => isForFitting(person) === half),
        novels,
      ),
    ),
  );
  if (Math.min(known.length, test.length) < LEAST_PEOPLE) return undefined;
  const [validation, train] = [true, false].map((held) =>
    known.filter((_, at) => (at % VALIDATION_EVERY === 0) === held),
  );
  const data = { train, validation, epochs: EPOCHS, seed };
  const trainedFrom = async (start: Float32Array): Promise<Predictor> =>
    esus(await trainFully({ ...data, objective: ESUS_OBJECTIVE, predictorOf: esus, start }));
  const { constant, running_means } = baselinesOf(await fitBaselines(data));
  const people_only = await trainedFrom(startingWeights(LAYOUT, usualForecast(train), seed));
  const simulated_then_people = await trainedFrom(simulated);

  const bootstrap = new Bootstrap(test.length);
  /** The first predictor's NLL, less the second's if there is one. */
  const nll = (...predictors: Predictor[]): LearnedOnPeople["gain_from_simulated"] => {
    const parts = test.map((one): [number, number] => {
      const [own, ...less] = predictors.map((predictor) => lossOn(predictor, [one]).rating);
      return [one.turns * (own - total(less)), one.turns];
    });
    return bootstrap.estimate(ratioOf(parts));
  };
  return {
    trained_on: known.length,
    tested_on: test.length,
    rating_nll: {
      constant: nll(constant),
      running_means: nll(running_means),
      simulated_only: nll(esus(simulated)),
      people_only: nll(people_only),
      simulated_then_people: nll(simulated_then_people),
    },
    gain_from_simulated: nll(people_only, simulated_then_people),
  };
}
