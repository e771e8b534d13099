import { stat } from "node:fs/promises";
import { openNamed } from "../../api/releases.ts";
import type { StoreOptions } from "../../api/target.ts";
import { Failure } from "../../core/errors.ts";
import { readLocal } from "../../core/io/mirror.ts";
import { FACET_NAMES } from "../../core/model/evaluation/label-scores.ts";
import { PREDICTORS, readPredictions, scorePredictions } from "../../core/release/predictions.ts";
import { assertNotWithdrawn } from "../../core/release/read/open.ts";
import type { Split } from "../../schemas/common.ts";
import { columns, type OutputOptions, printResult } from "../output.ts";

const IDS_SHOWN = 5;

type Options = OutputOptions & StoreOptions & { split?: Split | "all" };

export async function run(reference: string, file: string, options: Options): Promise<void> {
  if (!(await stat(file).catch(() => undefined))?.isFile())
    throw new Failure("bad_call", `${file} is not a file`);
  const release = await openNamed(reference, options);
  assertNotWithdrawn(release);
  const result = await scorePredictions(
    release,
    await readPredictions(() => readLocal(file), file),
    options.split,
  );
  const { examples, splits, fitted_on, scores, missing_ids, unknown_ids } = result;
  const rows = FACET_NAMES.map((facet) => [
    facet,
    ...PREDICTORS.map(
      (name) => `${scores[name][facet].accuracy.toFixed(3)} / ${scores[name][facet].macro_f1.toFixed(3)}`,
    ),
  ]);
  printResult(options, { release: release.name, ...result }, [
    `${examples} examples of ${release.name} (${splits.join(", ")}); baselines fitted on ${fitted_on.join(", ")}`,
    ...columns([["accuracy / macro-F1", ...PREDICTORS], ...rows]),
    ...listed(missing_ids, "missing, and counted as wrong"),
    ...listed(unknown_ids, "unknown in those splits, and not counted"),
  ]);
}

function listed(ids: string[], what: string): string[] {
  if (ids.length === 0) return [];
  return [
    `${ids.length} ${what}: ${ids.slice(0, IDS_SHOWN).join(", ")}${ids.length > IDS_SHOWN ? " (--json lists all)" : ""}`,
  ];
}
