import * as z from "zod";
import { Count, Output } from "../../../schemas/common.ts";
import { EditMethod, WRITING_FILE, type Writing, WritingSettings } from "../../../schemas/writing.ts";
import type { Seed } from "../../agents/writing/manuscript.ts";
import { together } from "../../agents/writing/together.ts";
import { Budget } from "../../io/models/budget.ts";
import { Caller, OutOfTime } from "../../io/models/caller.ts";
import { Recorder, Unrecorded } from "../../io/models/recorder.ts";
import { findJson, unlessDamaged, writeJson } from "../../io/store/objects.ts";
import { TablePart, TableWriter } from "../../io/table-writer.ts";
import { Audience } from "../../loop/writing/audience.ts";
import { editCurves } from "../../loop/writing/cipher.ts";
import { experiment } from "../../loop/writing/experiment.ts";
import { rowsOf } from "../../loop/writing/rows.ts";
import { esus } from "../../readers/learned/predictor.ts";
import { loadWorld } from "../calibrate/world-file.ts";
import { saveDocuments, type TaskContext, taskOf, UNFINISHED } from "../task.ts";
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
  const studio = { model: recorder.model(settings.model), audience, settings };

  const done = await replayThenAsk(recorder, settings, seeds[0], context, async () => {
    const written = await experiment(studio, settings.judge && recorder.model(settings.judge), seeds, scenes);
    const real_edits = await together(logs, async ({ source_id, people }) => ({
      source_id,
      curves:
        people.length > 0
          ? await editCurves(recorder.model(settings.model, source_id), people, WITHOUT_ORACLE)
          : [],
    }));
    return { ...written, real_edits };
  });
  if (done === UNFINISHED) return done;

  const tables = new TableWriter(workspace);
  for (const { table, split, row } of rowsOf(studio, done.stories, done.comments))
    await tables.add(table, split, row);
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

/** The first pass asks nothing. So the budget has counted what is recorded before it lets a request through. */
async function replayThenAsk<T>(
  recorder: Recorder,
  settings: WritingSettings,
  seed: Seed,
  { store, workspace, timeLeft }: TaskContext,
  work: () => Promise<T>,
): Promise<T | typeof UNFINISHED> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Unrecorded)) throw error;
  }
  const wastedKey = `${workspace.folder}wasted.json`;
  const wasted = (await findJson(store, wastedKey, Count).catch(unlessDamaged)) ?? 0;
  recorder.budget.spent += wasted;
  const caller = new Caller(recorder.budget, settings.concurrency, timeLeft, { downloads: store });
  recorder.caller = caller;
  try {
    if (recorder.lacking.has(settings.model)) await tryEachKind(caller, settings, seed);
    return await work();
  } catch (error) {
    await writeJson(store, wastedKey, wasted + caller.wasted);
    if (error instanceof OutOfTime) return UNFINISHED;
    throw error;
  } finally {
    await caller.close();
  }
}
