// The `esus` agents. A build without `train` never loads this.

import type { Output } from "../../../schemas/common.ts";
import { esusAgent } from "../../agents/esus.ts";
import type { Store } from "../../io/store/store.ts";
import type { Entrant } from "../../loop/entrants.ts";
import { entrantsOf } from "../../loop/entrants.ts";
import { esus } from "../../readers/learned/predictor.ts";
import { loadWeights } from "../train/weights-file.ts";

export async function loadEntrants(store: Store, file: Output): Promise<Entrant[]> {
  return entrantsOf(esusAgent(esus(await loadWeights(store, file))));
}
