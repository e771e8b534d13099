import type { Split } from "../../../schemas/common.ts";
import { PreferencePair } from "../../../schemas/preference-pairs.ts";
import { tenThousandths } from "../../math/numbers.ts";
import type { Release } from "../read/open.ts";
import { type Coverage, type Predictions, rowsIn, splitsToScore } from "./predictions.ts";

const TABLE = "preference_pairs";
const Pair = PreferencePair.pick({ pair_id: true, chosen: true }).strip();

export type PairScores = Coverage & { pairs: number; accuracy: number };

export async function scorePairs(
  release: Release,
  predictions: Predictions["pairs"],
  asked?: Split | "all",
): Promise<PairScores> {
  const unknown = new Set(predictions.keys());
  const splits = await splitsToScore(release, [TABLE, "pair_id"], unknown, asked);
  const missing_ids: string[] = [];
  let [pairs, right] = [0, 0];
  for await (const { pair_id, chosen } of rowsIn(release, TABLE, Pair, splits)) {
    pairs++;
    if (!unknown.delete(pair_id)) missing_ids.push(pair_id);
    if (predictions.get(pair_id)?.chosen === chosen) right++;
  }
  return { splits, pairs, accuracy: tenThousandths(right / pairs), missing_ids, unknown_ids: [...unknown] };
}
