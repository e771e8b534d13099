// The `esus` agents. A build without `train` never loads this.
import type { Output } from "../../../schemas/common.ts";
import type { Store } from "../../io/store/store.ts";
import { learnedEntrants } from "../../model/assessment/entrants.ts";
import { esus } from "../../model/esus/predictor.ts";
import type { Entrant } from "../../model/evaluation/entrants.ts";
import { loadWeights } from "../train/weights-file.ts";

export async function loadEntrants(store: Store, file: Output): Promise<Entrant[]> {
  return learnedEntrants(esus(await loadWeights(store, file)));
}
