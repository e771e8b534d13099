import type { Calibration } from "../../../schemas/calibration.ts";
import { AXES } from "../../../schemas/novels.ts";
import type { ModelOptions } from "./forms.ts";
import { parameterValues, type ReaderParameters } from "./parameters.ts";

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
