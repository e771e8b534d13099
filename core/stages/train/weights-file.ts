import type { Output } from "../../../schemas/common.ts";
import { collect } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import { fromSafetensors } from "./safetensors.ts";

export async function loadWeights(store: Store, file: Output): Promise<Float32Array> {
  const weights = fromSafetensors(await collect(store.read(file.key)));
  if (!weights) throw new Error(`${file.key} does not hold this network's weights`);
  return weights;
}
