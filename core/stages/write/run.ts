import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import {
  EditMethod,
  ModelSource,
  WRITING_FILE,
  type Writing,
  WritingSettings,
} from "../../../schemas/writing.ts";
import { together } from "../../agents/writing/together.ts";
import { Budget } from "../../io/models/budget.ts";
import { Recorder } from "../../io/models/recorder.ts";
import { TablePart, TableWriter } from "../../io/table-writer.ts";
import { Audience } from "../../loop/writing/audience.ts";
import { editCurves } from "../../loop/writing/cipher.ts";
import { experiment } from "../../loop/writing/experiment.ts";
import { rowsOf } from "../../loop/writing/rows.ts";
import { Perceiver } from "../../perceiver/perceiver.ts";
import { esus } from "../../readers/learned/predictor.ts";
import { replayThenAsk } from "../asking.ts";
import { loadWorld } from "../calibrate/world-file.ts";
import { saveDocuments, taskOf, UNFINISHED } from "../task.ts";
import { loadWeights } from "../train/weights-file.ts";
import { Log, realRounds } from "./real-edits.ts";
import { seedsAndScenes } from "./texts.ts";
import { tryEachKind } from "./trial.ts";

export const WriteInput = z.object({
  world: Output,
  weights: Output.optional(),
  parts: z.array(TablePart),
  /** The sources whose text may be sent. */
  sendable: z.array(z.string()),
  logs: z.array(Log),
  settings: WritingSettings,
  reader: ModelSource.optional(),
});
export type WriteInput = z.infer<typeof WriteInput>;

const WITHOUT_ORACLE = EditMethod.exclude(["oracle"]).options;

export const task = taskOf(WriteInput, async (input, context) => {
  const { store, workspace } = context;
  const { settings, parts, sendable } = input;
  const world = await loadWorld(store, input.world);
  const library = { store, parts, world, sendable };
  const [seeds, scenes] = await seedsAndScenes(library, settings);
  const logs = await together(input.logs, async (log) => ({
    source_id: log.source_id,
    people: await realRounds(store, library, log, settings.edit_rounds),
  }));
  const recorder = new Recorder(store, new Budget(settings.max_tokens));
  const audience = new Audience(world, input.weights && esus(await loadWeights(store, input.weights)));
  const studio = {
    model: recorder.model(settings.model),
    audience,
    settings,
    perceiver: input.reader && new Perceiver(recorder.model(input.reader)),
  };

  const done = await replayThenAsk(recorder, context, {
    concurrency: settings.concurrency,
    async beforeAsking(caller) {
      if (recorder.lacking.has(settings.model)) await tryEachKind(caller, settings, seeds[0], input.reader);
    },
    async work() {
      const written = await experiment(
        studio,
        settings.judge && recorder.model(settings.judge),
        seeds,
        scenes,
      );
      const real_edits = await together(logs, async ({ source_id, people }) => ({
        source_id,
        curves:
          people.length > 0
            ? await editCurves(recorder.model(settings.model, source_id), people, WITHOUT_ORACLE)
            : [],
      }));
      return { ...written, real_edits };
    },
  });
  if (done === UNFINISHED) return done;

  const tables = new TableWriter(workspace);
  for (const { table, split, row } of rowsOf(studio, done.stories)) await tables.add(table, split, row);
  const writing: Writing = {
    ...done.results,
    real_edits: done.real_edits,
    models: recorder.served(),
    ...recorder.used,
  };
  return {
    parts: await tables.close(),
    documents: await saveDocuments(workspace, { [WRITING_FILE]: writing }),
    verdicts_missing: writing.verdicts.missing,
  };
});
