// Training's progress as one line of JSON, after a line with its checksum.
import * as z from "zod";
import { Metrics } from "../../../schemas/metrics.ts";
import { sha256 } from "../../digest.ts";
import { parsedAs } from "../../io/store/objects.ts";
import type { Progress } from "../../readers/learned/training/fit.ts";

/** Where a run keeps its checkpoint. Saving must be atomic. */
export type Checkpoints = { find(): Promise<string | undefined>; save(text: string): Promise<unknown> };

const Floats = z.array(z.number()).transform((values) => Float32Array.from(values));

const Saved = z.object({
  optimiser: z.object({ steps: z.int(), weights: Floats, mean: Floats, square: Floats }),
  best: Floats,
  chosen: z.int(),
  curve: Metrics.shape.learning_curve,
});

/** `run` names all that the weights depend on. */
export function checkpointOf(run: string, progress: Progress): string {
  const json = JSON.stringify(progress, (_, value) => (value instanceof Float32Array ? [...value] : value));
  return `${sha256(run + json)}\n${json}`;
}

/** Undefined for another run's, or a damaged one: training then begins again, and ends with the same weights. */
export function progressIn(run: string, text = ""): Progress | undefined {
  const [checksum, json = ""] = text.split("\n");
  return checksum === sha256(run + json) ? parsedAs(Saved, json) : undefined;
}
