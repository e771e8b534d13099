import type { Chooser } from "../core/agents/agent.ts";
import type { Start } from "../schemas/agent-protocol.ts";
import type { LoggedReading, ModelConfig, Prediction } from "../schemas/model.ts";
import type { StoreOptions } from "./target.ts";

export type Model = {
  config: ModelConfig;
  /** A prediction for each turn of a row of `observations`, from its chapter and the turns before it. */
  predict(row: LoggedReading): Prediction[];
  /** The `esus` agent for one reader, as a module for `evaluate` gives it. By default it has the planner. */
  agent(start: Start, options?: { planner?: boolean }): Chooser;
};

/** Opens the folder that `train` wrote, or the model of a release. */
export async function loadModel(reference: string, options: StoreOptions = {}): Promise<Model> {
  // A program that only builds or reads releases loads none of the model.
  const { modelOf, openModel } = await import("./open-model.ts");
  return modelOf(await openModel(reference, options));
}
