import { mkdir, readFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { checked } from "../../api/arguments.ts";
import { openModel } from "../../api/open-model.ts";
import { TRAIN_SIDE } from "../../api/paths.ts";
import { openNamed, rawStoreOf } from "../../api/releases.ts";
import type { StoreOptions } from "../../api/target.ts";
import { modelRecorder, type TrainedModel } from "../../core/personal/models.ts";
import { inspectDestination, occupied, writingTo } from "../../core/release/copy/destination.ts";
import { assertNotWithdrawn, type Release } from "../../core/release/read/open.ts";
import { readRows } from "../../core/release/read/rows.ts";
import { checkSimulator, worldOf } from "../../core/release/read/world.ts";
import { decimal } from "../../core/report/numbers.ts";
import type { Checkpoints } from "../../core/stages/train/checkpoint.ts";
import { logOf, rowsOfLog } from "../../core/stages/train/people.ts";
import { type Job, type Trained, train } from "../../core/stages/train/train.ts";
import { CONFIG_FILE, TrainSettings } from "../../schemas/model.ts";
import { columns, type OutputOptions, printNote, printResult, printWarning } from "../output.ts";

const CHECKPOINT = "esus.checkpoint";

type Options = OutputOptions &
  StoreOptions & { out: string; from?: string; source?: string; epochs?: number };

export async function run(reference: string, options: Options): Promise<void> {
  const { out, source } = options;
  const release = await openNamed(reference, options);
  assertNotWithdrawn(release);
  printWarning(checkSimulator(release));
  const { seed, train: stated } = release.manifest.parameters;
  const settings = checked(TrainSettings, {
    ...(stated as object),
    ...(options.epochs && { epochs: options.epochs }),
  });
  const from = options.from === undefined ? undefined : await openModel(options.from, options);
  assertFree(out, await inspectDestination(release, out));
  const { record, ...data } = await (source === undefined
    ? simulated(release)
    : people(release, source, options));
  await writingTo(out, () => mkdir(out, { recursive: true }));

  const { config, metrics, files } = (await train({
    ...data,
    seed,
    settings,
    from,
    checkpoints: checkpointsIn(out),
    sideThread: TRAIN_SIDE,
    afterEpoch({ epoch, rating_nll }) {
      printNote(
        `epoch ${epoch}/${settings.epochs}: the rating's NLL on validation is ${decimal(rating_nll, 3)}`,
      );
      if (epoch === settings.epochs) printNote("measuring it, beside the baselines");
      return undefined;
    },
  })) as Trained;
  await record?.({ weights_sha256: config.weights_sha256, folder: resolve(out) });
  await writingTo(out, async () => {
    for (const [name, body] of Object.entries(files))
      await writeFileAtomic(join(out, name), Buffer.from(body));
    await rm(join(out, CHECKPOINT));
  });

  for (const note of metrics.notes) printNote(`note: ${note}`);
  const scores = Object.entries(metrics.feedback_prediction).map(
    ([name, { all }]) => [name, all.rating_nll] as const,
  );
  const { weights_sha256, training } = config;
  printResult(options, { model: out, weights_sha256, ...training, rating_nll: Object.fromEntries(scores) }, [
    `Trained on ${training.turns} turns of ${training.readings} readings, and kept epoch ${training.chosen_epoch}: ${out}`,
    ...columns([
      ["on the test split", "rating NLL"],
      ...scores.map(([name, { value }]) => [name, decimal(value, 3)]),
    ]),
  ]);
}

type Data = Pick<Job, "rows" | "readers"> & { record?(model: TrainedModel): Promise<unknown> };

function simulated(release: Release): Data {
  return {
    rows: (table, split, schema) => readRows(release, table, schema, split),
    readers: { world: () => worldOf(release) },
  };
}

async function people(release: Release, source: string, options: Options): Promise<Data> {
  const store = await rawStoreOf(release, options);
  const entry = logOf(release, source);
  const record = await modelRecorder(store, entry);
  return { rows: await rowsOfLog(store, release, entry), readers: { source }, record };
}

/** A folder with a checkpoint is a run of ours that was cut short, perhaps while it wrote that file. */
function assertFree(out: string, held: { path: string }[]): void {
  if (held.length === 0 || held.some(({ path }) => path.startsWith(CHECKPOINT))) return;
  throw occupied(out, held.some(({ path }) => path === CONFIG_FILE) ? "a model" : "other files");
}

function checkpointsIn(out: string): Checkpoints {
  const path = join(out, CHECKPOINT);
  return {
    find: () => readFile(path, "utf8").catch(() => undefined),
    save: (text) => writingTo(out, () => writeFileAtomic(path, text)),
  };
}
