import * as z from "zod";
import { SIMULATOR_VERSION } from "../../../schemas/calibration.ts";
import { Count, Output } from "../../../schemas/common.ts";
import { Regime, SplitBy } from "../../../schemas/manifest.ts";
import { LEAST_PEOPLE } from "../../../schemas/personal.ts";
import type { RatingPrior, TropePrior } from "../../../schemas/priors.ts";
import { calibrate } from "../../calibration/calibrate.ts";
import { jsonLines } from "../../io/store/objects.ts";
import { TableWriter } from "../../io/table-writer.ts";
import { ParsedSource, passGate } from "../../licensing/gate.ts";
import { rowsOfSources } from "../../sources/ingest/merge.ts";
import { libraryOf, TraitsByPart, withTraits } from "../describe/library.ts";
import { loadRatings } from "../sift/ratings-file.ts";
import { saveDocuments, taskOf } from "../task.ts";
import { tabulateTasks } from "./shares.ts";
import { saveWorld } from "./world-file.ts";
export const CalibrateInput = z.object({
  seed: Count,
  regime: Regime,
  max_turns: Count,
  novels_per_reader: Count.optional(),
  split_by: SplitBy,
  exclude: z.array(z.string()),
  sources: z.array(ParsedSource),
  traits: TraitsByPart,
  /** People's ratings of the novels. */
  sifted: z.array(z.object({ source_id: z.string(), ratings: Output })),
});
export type CalibrateInput = z.infer<typeof CalibrateInput>;

export const task = taskOf(
  CalibrateInput,
  async ({ sources, traits, exclude, sifted, ...settings }, { store, workspace }) => {
    const passed = await passGate(store, sources, exclude);
    const parts = withTraits(passed.admitted, traits);
    const novels = await libraryOf(store, parts);
    const tables = new TableWriter(workspace);
    const priors = { ratingPriors: [] as RatingPrior[], tropePriors: [] as TropePrior[] };
    for await (const { table, split, row } of rowsOfSources(store, passed.merged)) {
      const { source_id, users = 0 }: Partial<RatingPrior> = row;
      const consent = sources.find((source) => source.source_id === source_id)?.consent;
      if (consent && !consent.may_release && users < LEAST_PEOPLE) continue;
      await tables.add(table, split, row);
      if (consent && !consent.may_train) continue;
      if (table === "rating_priors") priors.ratingPriors.push(row as RatingPrior);
      if (table === "trope_priors") priors.tropePriors.push(row as TropePrior);
    }
    const files = sifted.map(({ ratings }) => ratings);
    const people = {
      ratings: await loadRatings(store, files),
      sources: sifted.map(({ source_id }) => source_id),
    };
    const calibration = calibrate({ ...settings, novels, ...priors, people });
    return {
      world: await saveWorld(workspace, { ...settings, calibration, novels }),
      tabulate: await workspace.save(
        "tabulate.jsonl",
        jsonLines(tabulateTasks(novels, parts, settings.split_by)),
      ),
      parts: await tables.close(),
      documents: await saveDocuments(workspace, { "calibration.json": calibration }),
      simulator_version: SIMULATOR_VERSION,
      complete_novel_count: novels.filter(({ complete }) => complete).length,
    };
  },
);
