// A model as its files have it, checked.
import * as z from "zod";
import { CONFIG_FILE, type FeatureSet, ModelConfig, WEIGHTS_FILE } from "../../../schemas/model.ts";
import { sha256 } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import { parsedAs } from "../../io/store/objects.ts";
import { CHAPTER_INPUTS } from "../../readers/learned/chapter-inputs.ts";
import { FEEDBACK_INPUTS } from "../../readers/learned/feedback-inputs.ts";
import { CHANCES } from "../../readers/learned/outputs.ts";
import { fromSafetensors } from "./safetensors.ts";

export const MODEL_VERSION = 1;

export const FEATURES: FeatureSet = { chapter: CHAPTER_INPUTS, feedback: FEEDBACK_INPUTS, chances: CHANCES };

export type SavedModel = { config: ModelConfig; weights: Float32Array };

/** A model's folder. `find` gives undefined for a file that is not there. */
export type ModelFolder = { address(name: string): string; find(name: string): Promise<Buffer | undefined> };

const RETRAIN = "Train it again with this version, or use the version of novel-feedback that made it.";

function damaged(folder: ModelFolder, name: string, cause: string): Failure {
  return new Failure("damaged", `${folder.address(name)} is damaged: ${cause}`, {
    hint: "Copy the model again, or train it again.",
  });
}

function assertSameFeatures(folder: ModelFolder, theirs: FeatureSet): void {
  const details = Object.entries(FEATURES).flatMap(([part, ours]) => {
    const names = theirs[part as keyof FeatureSet];
    const at = [...ours, undefined].findIndex((name, column) => name !== names[column]);
    return at < 0
      ? []
      : `${part} column ${at + 1} is ${names[at] ?? "missing"} there, and ${ours[at] ?? "missing"} here`;
  });
  if (details.length === 0) return;
  throw new Failure("bad_input", `${folder.address("")} is a model of another feature set`, {
    details,
    hint: RETRAIN,
  });
}

export async function readModel(folder: ModelFolder): Promise<SavedModel> {
  const text = (await folder.find(CONFIG_FILE))?.toString() ?? "";
  const version = parsedAs(
    z.object({ model_type: z.literal("esus"), model_version: z.int() }),
    text,
  )?.model_version;
  if (version !== undefined && version !== MODEL_VERSION) {
    const message = `${folder.address("")} is a model of version ${version}, and this program reads version ${MODEL_VERSION}`;
    throw new Failure("bad_input", message, { hint: RETRAIN });
  }
  const config = parsedAs(ModelConfig, text);
  if (!config) throw damaged(folder, CONFIG_FILE, "it is not the JSON that describes an ESUS model");
  assertSameFeatures(folder, config.features);
  const bytes = await folder.find(WEIGHTS_FILE);
  if (!bytes) throw damaged(folder, WEIGHTS_FILE, "it is missing");
  if (sha256(bytes) !== config.weights_sha256)
    throw damaged(folder, WEIGHTS_FILE, `its sha256 is not the one in ${CONFIG_FILE}`);
  const weights = fromSafetensors(bytes);
  if (!weights) throw damaged(folder, WEIGHTS_FILE, "it does not hold this network's weights");
  return { config, weights };
}
