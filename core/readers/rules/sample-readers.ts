// The readers of the offline sample, so that `read` needs no build. A test keeps them equal to a build's.
import type { Calibration } from "../../../schemas/calibration.ts";
import { defaultParameters } from "./parameters.ts";
import type { Readership } from "./reception.ts";
import SAMPLE from "./sample-readers.json" with { type: "json" };

export function sampleReaders(): Readership {
  const { seed, fitted, ...calibration } = SAMPLE;
  const values = new Map(Object.entries(fitted));
  const parameters = defaultParameters("panel").map((one) => ({
    ...one,
    value: values.get(one.name) ?? one.value,
  }));
  return { seed, calibration: { ...(calibration as Omit<Calibration, "parameters">), parameters } };
}
