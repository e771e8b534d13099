import { assemble } from "../core/agents/agent.ts";
import { esusAgent } from "../core/agents/esus.ts";
import { Failure } from "../core/errors.ts";
import { collect } from "../core/io/store/objects.ts";
import { plannerFor } from "../core/loop/planner.ts";
import { predictReading } from "../core/readers/learned/predict.ts";
import { esus } from "../core/readers/learned/predictor.ts";
import { findWhole } from "../core/release/read/folders.ts";
import { locate } from "../core/release/read/locate.ts";
import { assertNotWithdrawn, readFile } from "../core/release/read/open.ts";
import { readModel, type SavedModel } from "../core/stages/train/saved-model.ts";
import { CONFIG_FILE, LoggedReading, MODEL_FOLDER } from "../schemas/model.ts";
import { MANIFEST_FILE } from "../schemas/release.ts";
import { checked } from "./arguments.ts";
import type { Model } from "./model.ts";
import { lazyStore, openNamed } from "./releases.ts";
import type { StoreOptions } from "./target.ts";

const HINT = "Name the folder that `train --out` wrote, or a release that was built with `train`.";

export async function openModel(reference: string, options: StoreOptions): Promise<SavedModel> {
  const { folder, home } = await locate(reference, lazyStore(options));
  if (home || (await findWhole(folder, MANIFEST_FILE))) return modelOfRelease(reference, options);
  if (await findWhole(folder, CONFIG_FILE))
    return readModel({ address: folder.address, find: (name) => findWhole(folder, name) });
  throw new Failure("not_found", `${folder.address("")} is not a model: there is no ${CONFIG_FILE} there`, {
    hint: HINT,
  });
}

async function modelOfRelease(reference: string, options: StoreOptions): Promise<SavedModel> {
  const release = await openNamed(reference, options);
  assertNotWithdrawn(release);
  const listed = (name: string) =>
    release.manifest.documents.find(({ path }) => path === MODEL_FOLDER + name);
  if (!listed(CONFIG_FILE)) throw new Failure("not_found", `${release.name} has no model`, { hint: HINT });
  return readModel({
    address: (name) => release.folder.address(MODEL_FOLDER + name),
    async find(name) {
      const file = listed(name);
      return file && collect(readFile(release, file));
    },
  });
}

export function modelOf({ config, weights }: SavedModel): Model {
  const predictor = esus(weights);
  return {
    config,
    predict: (row) => predictReading(predictor, checked(LoggedReading, row)),
    agent: (start, { planner = true } = {}) =>
      assemble(
        start.population,
        esusAgent(predictor).learner(start.population, start.language),
        planner ? plannerFor(start) : undefined,
      ),
  };
}
