import * as z from "zod";
import type { Outcome } from "../../schemas/request.ts";
import { readJson } from "../io/store/objects.ts";
import { sumOf } from "../math/numbers.ts";
import { CHECK } from "../stages/check/stage.ts";
import { COMMIT } from "../stages/commit/stage.ts";
import { logCounts } from "../stages/label/stage.ts";
import { draftOf } from "../stages/seal/draft.ts";
import { SEAL } from "../stages/seal/stage.ts";
import type { RunView } from "../stages/stage.ts";
import { resultOf } from "../stages/stage.ts";
import { verdictsMissing } from "../stages/write/stage.ts";

const Checks = z.object({
  checks: z.array(z.object({ id: z.number(), name: z.string(), status: z.string() })),
});

export async function outcomeOf(view: RunView, started_over: boolean): Promise<Outcome> {
  const { dataset, novel_count, trajectory_count, state_update_example_count, sources } = await draftOf(view);
  const files = sources.flatMap((source) => source.files);
  const { documents } = await resultOf(view, CHECK);
  const { checks } = await readJson(view.store, documents["quality.json"].key, Checks);
  return {
    dataset,
    ...(await resultOf(view, SEAL)),
    novel_count,
    trajectory_count,
    state_update_example_count,
    records_quarantined: sumOf(files, (file) => file.records_quarantined ?? 0),
    ...(await resultOf(view, COMMIT)),
    failed_checks: checks.filter(({ status }) => status === "fail").map(({ id, name }) => `${id} (${name})`),
    verdicts_missing: (await verdictsMissing(view)) || undefined,
    logs: await logCounts(view),
    started_over,
  };
}
