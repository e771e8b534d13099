import { Failure } from "../../errors.ts";

/** `served` is what servers have said that the model called `name` is. */
export function twoModels(name: string, [one, other]: string[]): Failure {
  const message = `${name} is two models: some answers are by ${JSON.stringify(one)}, and some by ${JSON.stringify(other)}`;
  return new Failure("model_failed", message, {
    hint: "Give the new one a `name` of its own. In a manifest, `may_mix: true` allows both.",
  });
}
