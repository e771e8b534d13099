import type { Calibration } from "../../../schemas/calibration.ts";
import { AXES } from "../../../schemas/novels.ts";
import { parameterValues, type ReaderParameters } from "./parameters.ts";

/** How tastes and features make utility. The data set uses `linear`; the rest test an agent's robustness. */
export const UTILITY_FORMS = ["linear", "ideal_point", "loss_averse", "strongest_axis"] as const;

export type UtilityForm = (typeof UTILITY_FORMS)[number];

export type ModelOptions = {
  /** False gives readers with one fixed taste: no scene classes, flips, hooks, trust, fatigue or confusion. */
  dynamic?: boolean;
  utility?: UtilityForm;
};

/** A calibration, laid out for the turn loop. Lists by axis are in the order of AXES. */
export type ReaderModel = Required<ModelOptions> & {
  parameters: ReaderParameters;
  cuts: number[];
  voicing: number[];
  prototypes: { name: string; taste: number[] }[];
  prototypeShares: number[];
};

export function readerModel(calibration: Calibration, options: ModelOptions = {}): ReaderModel {
  return {
    dynamic: options.dynamic ?? true,
    utility: options.utility ?? "linear",
    parameters: parameterValues(calibration.parameters),
    cuts: calibration.ratings.cuts,
    voicing: AXES.map((axis) => calibration.voicing[axis]),
    prototypes: calibration.prototypes.map(({ name, taste }) => ({
      name,
      taste: AXES.map((axis) => taste[axis]),
    })),
    prototypeShares: calibration.prototypes.map(({ share }) => share),
  };
}
