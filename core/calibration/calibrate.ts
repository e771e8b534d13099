import { type Calibration, type Parameter, SIMULATOR_VERSION } from "../../schemas/calibration.ts";
import { AXES } from "../../schemas/novels.ts";
import type { RatingPrior, TropePrior } from "../../schemas/priors.ts";
import type { Rating } from "../../schemas/reality.ts";
import { fitTaste } from "../checks/reality/fit.ts";
import { policyParameters } from "../labels/gold/policy.ts";
import { worldDigest } from "../labels/rows/ids.ts";
import { hundredths, tenThousandths } from "../math/numbers.ts";
import {
  DORMANT,
  defaultParameters,
  type ParameterName,
  parameterValues,
} from "../readers/rules/parameters.ts";
import type { World } from "../readers/rules/simulation.ts";
import { coldStart, fitPrototypes } from "./prototypes.ts";
import { type Fit, fitBiasRatio, fitHistogram, fitVoicing, sourceList } from "./rating-priors.ts";
import { fitCuts, fitStayLogit, SAMPLE_READERS, sampleTurns, survivingScores } from "./sample.ts";

export type CalibrationInput = Omit<World, "calibration"> & {
  ratingPriors: RatingPrior[];
  tropePriors: TropePrior[];
  /** People's ratings of these very novels, and the ids of the sources that they are from. */
  people?: { ratings: Rating[]; sources: string[] };
};

/** Fits the reader model to a build's sources. Whatever they do not speak to keeps its stated default. */
export function calibrate({ ratingPriors, tropePriors, people, ...world }: CalibrationInput): Calibration {
  const assumed = withFits(defaultParameters(world.regime), {
    rating_bias_sd: fitBiasRatio(ratingPriors, "user_bias_sd"),
    novel_appeal_sd: fitBiasRatio(ratingPriors, "book_bias_sd"),
  });
  const p = parameterValues(assumed);
  const histogram = fitHistogram(ratingPriors);
  const voicing = fitVoicing(ratingPriors);
  const prototypes = fitPrototypes(tropePriors);
  const draft: Calibration = {
    simulator_version: SIMULATOR_VERSION,
    sample_readers: SAMPLE_READERS,
    ratings: { target: histogram.value, cuts: [0, 0, 0, 0], scores: [0, 0, 0, 0, 0] },
    voicing: voicing.value,
    prototypes,
    cold_start: coldStart(prototypes, p.personal_taste_sd),
    parameters: assumed,
  };
  const parameters = withFits(assumed, fitToPeople(people, { ...world, calibration: draft })).filter(
    ({ name, origin }) => origin === "fitted" || !(name in DORMANT),
  );

  const sample = sampleTurns({ ...world, calibration: { ...draft, parameters } });
  const firstLogit = fitStayLogit(
    sample.filter(({ first }) => first),
    p.first_hazard,
  );
  const laterLogit = fitStayLogit(
    sample.filter(({ first }) => !first),
    p.later_hazard,
  );
  const scores = survivingScores(sample, firstLogit, laterLogit);
  const ratings = { target: histogram.value, ...fitCuts(scores, histogram.value, p.misclick_rate) };

  const tropesUsed = prototypes[0].origin === "fitted" ? tropePriors : [];
  const tropeSource = sourceList(tropesUsed.flatMap(({ source_ids }) => source_ids));
  const fitted = { ...draft, ratings };
  const calibration = {
    ...fitted,
    parameters: [
      ...listRatings(fitted, histogram.source),
      ...listTastes(fitted, tropeSource, voicing.source),
      ...withFits(parameters, {
        first_stay_logit: {
          value: firstLogit,
          source: "the calibration sample, to the assumed first_hazard",
        },
        later_stay_logit: {
          value: laterLogit,
          source: "the calibration sample, to the assumed later_hazard",
        },
      }),
      ...policyParameters(),
    ],
  };
  return { ...calibration, world_digest: worldDigest({ ...world, calibration }) };
}

type Fits = Partial<Record<ParameterName, Fit<number>>>;

function fitToPeople(people: CalibrationInput["people"], world: World): Fits {
  const fit = people && fitTaste(people.ratings, world);
  if (!fit) return {};
  const origin = `whole-book ratings by ${fit.people} people in ${sourceList(people.sources)}`;
  return Object.fromEntries(
    Object.entries(fit.estimates).map(([name, { value, interval }]) => [
      name,
      { value, source: `${origin}; 95% interval ${interval?.map(hundredths).join(" to ")}` },
    ]),
  );
}

function withFits(parameters: Parameter[], fits: Fits): Parameter[] {
  return parameters.map((parameter) => {
    const fit = fits[parameter.name as ParameterName];
    return fit ? listed(parameter.name, tenThousandths(fit.value), fit.source, parameter.meaning) : parameter;
  });
}

function listRatings({ ratings }: Calibration, source: string): Parameter[] {
  const cutSource = `the calibration sample, to ${source || "the assumed rating shares"}`;
  return [
    ...ratings.target.map((share, star) =>
      listed(`rating_share.${star + 1}`, share, source, "Share of ratings with this many stars."),
    ),
    ...ratings.cuts.map((cut, star) =>
      listed(`rating_cut.${star + 1}`, cut, cutSource, "The highest score that gets this many stars."),
    ),
  ];
}

function listTastes(calibration: Calibration, tropeSource: string, reviewSource: string): Parameter[] {
  const { prototypes, cold_start, voicing } = calibration;
  return [
    ...prototypes.map(({ name, share }) =>
      listed(`prototype_share.${name}`, share, tropeSource, "Share of readers of this kind."),
    ),
    ...AXES.map((axis) =>
      listed(`cold_start.${axis}`, cold_start.mean[axis], tropeSource, "The population's mean taste."),
    ),
    ...AXES.map((axis) =>
      listed(`voicing.${axis}`, voicing[axis], reviewSource, "How readily this axis is talked about."),
    ),
  ];
}

function listed(name: string, value: number, source: string, meaning: string): Parameter {
  return { name, value, origin: source ? "fitted" : "assumed", source, meaning };
}
