import { type Calibration, type Parameter, SIMULATOR_VERSION } from "../../../schemas/calibration.ts";
import { AXES } from "../../../schemas/novels.ts";
import type { RatingPrior, TropePrior } from "../../../schemas/priors.ts";
import { tenThousandths } from "../../numbers.ts";
import { policyParameters } from "../gold/policy.ts";
import { defaultParameters, type ParameterName, parameterValues } from "../reader/parameters.ts";
import { worldDigest } from "../simulation/ids.ts";
import type { World } from "../simulation/simulation.ts";
import { fitCuts, fitStayLogit, PILOT_READERS, runPilot, survivingScores } from "./pilot.ts";
import { coldStart, fitPrototypes } from "./prototypes.ts";
import { type Fit, fitBiasRatio, fitHistogram, fitVoicing, sourceList } from "./rating-priors.ts";

export type CalibrationInput = Omit<World, "calibration"> & {
  ratingPriors: RatingPrior[];
  tropePriors: TropePrior[];
};

/** Fits the reader model to a build's sources. Whatever they do not speak to keeps its stated default. */
export function calibrate({ ratingPriors, tropePriors, ...world }: CalibrationInput): Calibration {
  const parameters = withFits(defaultParameters(world.regime), {
    rating_bias_sd: fitBiasRatio(ratingPriors, "user_bias_sd"),
    novel_appeal_sd: fitBiasRatio(ratingPriors, "book_bias_sd"),
  });
  const p = parameterValues(parameters);
  const histogram = fitHistogram(ratingPriors);
  const voicing = fitVoicing(ratingPriors);
  const prototypes = fitPrototypes(tropePriors);
  const draft: Calibration = {
    simulator_version: SIMULATOR_VERSION,
    pilot_readers: PILOT_READERS,
    ratings: { target: histogram.value, cuts: [0, 0, 0, 0], scores: [0, 0, 0, 0, 0] },
    voicing: voicing.value,
    prototypes,
    cold_start: coldStart(prototypes, p.personal_taste_sd),
    parameters,
  };

  const pilot = runPilot({ ...world, calibration: draft });
  const firstLogit = fitStayLogit(
    pilot.filter(({ first }) => first),
    p.first_hazard,
  );
  const laterLogit = fitStayLogit(
    pilot.filter(({ first }) => !first),
    p.later_hazard,
  );
  const scores = survivingScores(pilot, firstLogit, laterLogit);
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
        first_stay_logit: { value: firstLogit, source: "the pilot, to the assumed first_hazard" },
        later_stay_logit: { value: laterLogit, source: "the pilot, to the assumed later_hazard" },
      }),
      ...policyParameters(),
    ],
  };
  return { ...calibration, world_digest: worldDigest({ ...world, calibration }) };
}

function withFits(parameters: Parameter[], fits: Partial<Record<ParameterName, Fit<number>>>): Parameter[] {
  return parameters.map((parameter) => {
    const fit = fits[parameter.name as ParameterName];
    return fit ? listed(parameter.name, tenThousandths(fit.value), fit.source, parameter.meaning) : parameter;
  });
}

function listRatings({ ratings }: Calibration, source: string): Parameter[] {
  const cutSource = `the pilot, to ${source || "the assumed rating shares"}`;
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
